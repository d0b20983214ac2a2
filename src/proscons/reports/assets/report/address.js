// Where the reader is. All of it stands in the address, after "#", so that a link, reload and Back keep the place.

const FILTERS = ["lowest", "highest", "from", "to", "search"];
const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, null]));
const [SHORTEST_STEP, LONGEST_STEP] = [20, 200];
let place = {};
// How far each long list is unrolled, and which topics are open. It is kept in the history, beside the address.
let unrolled = {};
let isPrinting = false;

function readAddress() {
  place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The present address with some parts changed. A part that is null or empty is left out. */
function address(changes) {
  const parts = Object.entries({ ...place, review: null, finding: null, ...changes });
  return `#${new URLSearchParams(parts.filter(([, value]) => value !== null && value !== undefined && value !== ""))}`;
}

const viewAddress = (view, changes) => address({ view, theme: null, order: null, ...changes });
const themeAddress = (theme, changes) => viewAddress("themes", { theme: data.themes[theme].id, ...changes });
const isFiltered = () => FILTERS.some((name) => place[name]);

function rememberPosition() {
  history.replaceState({ ...history.state, scroll: scrollY, unrolled }, "");
}

function go(hash, { replace = false, state = {} } = {}) {
  rememberPosition();
  history[replace ? "replaceState" : "pushState"](state, "", location.href.split("#")[0] + hash);
  showPlace();
}

/** The chosen group's number, or null for all. */
function chosenGroup() {
  const group = data.groups.findIndex(({ name }) => name === place.product);
  return group >= 0 && data.hasGroups ? group : null;
}

/** What a view is about: a group or all, its reviews that pass the filters, and the results of its tests. */
function scopeOf(group) {
  const { all, groups } = selection(place);
  return {
    group,
    name: group === null && data.hasGroups ? say("all_reviews") : data.groups[group ?? 0].name,
    product: group === null ? null : data.groups[group].name,
    reviews: group === null ? all : groups[group],
    tested: group === null ? data.whole : data.groups[group],
  };
}

/** The first items, drawn into `list`, and a button for more. Returns the button. */
function unroll(name, list, items, step, draw) {
  let shown = 0;
  const button = element("button.more.screen-only");
  button.onclick = () => {
    const first = shown;
    // Each step is longer than the last, so that thousands can be reached.
    unrolled[name] = shown + Math.max(Math.min(shown, LONGEST_STEP), SHORTEST_STEP);
    showUpTo(unrolled[name]);
    highlightSearch();
    const added = list.children[first];
    (added.querySelector("a") ?? added).focus({ preventScroll: true });
  };
  function showUpTo(end) {
    for (const item of items.slice(shown, end)) list.append(draw(item));
    shown = Math.min(end, items.length);
    button.textContent = say("show_more", { count: items.length - shown });
    button.hidden = shown === items.length;
  }
  showUpTo(unrolled[name] ?? step);
  if (!isPrinting || shown === items.length) return button;
  return element("p.explain.more", say("not_printed", { count: items.length - shown }));
}

function longList(name, items, step, draw) {
  const list = element("div");
  return [list, unroll(name, list, items, step, draw)];
}
