// What stays around the views: tabs, filters, keys and printing.

const VIEWS = { overview, themes: themesView, compare: compareView, reviews: reviewsView };
const TYPING_PAUSE = 200;
// The address that the view was last drawn for, without the open review.
let drawnAddress = null;
let typing, scrolling;

/** Fills the element #report. `tools` stand at the top, beside the button for printing. */
function openReport(unpacked, tools = []) {
  useLanguage(unpacked.language, unpacked.words);
  useData(unpacked);
  const print = element("button.wide-only", { onclick: () => window.print() }, say("print"));
  const masthead = element(
    "div",
    element("span.brand", say("title")),
    element("nav", { id: "tabs" }),
    element("div.tools", tools, print),
  );
  const review = element("dialog", { id: "review", "aria-label": say("review"), onclose: leaveReview });
  review.onclick = ({ target, offsetX, offsetY }) => {
    const isOutside = offsetX < 0 || offsetY < 0 || offsetX > review.offsetWidth || offsetY > review.offsetHeight;
    if (target === review && isOutside) review.close();
  };
  fill(
    byId("report"),
    element("header.masthead.screen-only", masthead),
    filterBar(),
    element("main", { id: "view" }),
    review,
  );
  drawnAddress = null;
  showPlace();
}

function leaveReview() {
  if (place.review === undefined) return;
  if (history.state?.isReviewOpened) history.back();
  else go(address({}), { replace: true });
}

function rangeField(label, names, options) {
  const select = (name, end) => {
    const properties = {
      id: name,
      "aria-label": `${label}: ${say(end)}`,
      onchange: ({ target }) => go(address({ [name]: target.value })),
    };
    return choice(properties, [["", say(end)], ...options]);
  };
  return (
    options.length > 1 &&
    element("div.field", element("span", label), element("div", select(names[0], "from"), "–", select(names[1], "to")))
  );
}

function groupField() {
  const options = [
    ["", say("all_groups", { count: data.groups.length })],
    ...data.groups.map(({ name }) => [name, name]),
  ];
  const select = choice(
    { id: "group", "aria-label": data.by, onchange: () => go(address({ product: select.value })) },
    options,
  );
  const step = (by, key, sign) =>
    element("button", { title: say(key), "aria-label": say(key), onclick: () => stepGroup(by) }, sign);
  return element(
    "div.field",
    { id: "group-field" },
    element("span", data.by),
    element("div", select, step(-1, "previous", "‹"), step(1, "next", "›")),
  );
}

/** "All" lies between the last group and the first. */
function stepGroup(by) {
  const stops = data.groups.length + 1;
  const next = ((chosenGroup() ?? -1) + 1 + by + stops) % stops;
  go(address({ product: data.groups[next - 1]?.name }));
}

function filterBar() {
  const search = element("input", { id: "search", type: "search", placeholder: say("search_hint") });
  search.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => go(address({ search: search.value }), { replace: Boolean(place.search) }), TYPING_PAUSE);
  };
  const unfold = element("button", { id: "unfold", "aria-expanded": "false" }, say("filters"));
  unfold.onclick = () => unfold.setAttribute("aria-expanded", unfold.getAttribute("aria-expanded") === "false");
  const used = countByPeriod(data.all);
  const periods = data.periods.map((name, period) => used[period] && [name, periodName(period)]).filter(Boolean);
  const others = element(
    "div.others",
    rangeField(
      say("rating"),
      ["lowest", "highest"],
      data.ratings.map((rating) => [rating, `★ ${rating}`]),
    ),
    rangeField(say("period"), ["from", "to"], periods),
    element("label.field.search", element("span", say("search")), search),
  );
  return element("div.filters.screen-only", { role: "search" }, data.hasGroups && groupField(), unfold, others);
}

function currentView() {
  const isKnown = Object.hasOwn(VIEWS, place.view) && (place.view !== "compare" || data.hasGroups);
  return isKnown ? place.view : place.theme ? "themes" : "overview";
}

function footer() {
  const { status, rating, day } = data.reviews;
  const counted = (key, isOne) => {
    const count = data.all.filter(isOne).length;
    return count > 0 && say(key, { count });
  };
  data.remarks ??= [
    counted("empty", (review) => status[review] === "empty"),
    counted("unsupported", (review) => status[review] === "unsupported"),
    counted("unrated", (review) => rating[review] === null),
    counted("undated", (review) => day[review] === null),
    counted("left_out", (review) => !hasText(review)),
  ].filter(Boolean);
  return element(
    "footer",
    element("p", [say("method"), ...data.remarks].join(" ")),
    data.notes.map((note) => element("p.capital", { lang: "en" }, note)),
  );
}

function drawView() {
  const view = currentView();
  const scope = scopeOf(chosenGroup());
  document.title = [scope.product, say("title")].filter(Boolean).join(" · ");
  const tab = (name) =>
    element(
      "a",
      { id: `tab-${name}`, href: viewAddress(name), "aria-current": name === view && "page" },
      say(`view_${name}`),
    );
  fill(
    byId("tabs"),
    Object.keys(VIEWS)
      .filter((name) => name !== "compare" || data.hasGroups)
      .map(tab),
  );
  const isEmpty = !scope.reviews.length && view !== "compare";
  const content = isEmpty
    ? [element("h1", scope.name), scopeLine(scope), element("p.card", say("no_reviews"))]
    : VIEWS[view](scope);
  fill(byId("view"), content, footer());
  for (const name of FILTERS)
    if (byId(name) && byId(name) !== document.activeElement) byId(name).value = place[name] ?? "";
  if (data.hasGroups) {
    byId("group").value = scope.product ?? "";
    byId("group-field").hidden = view === "compare";
  }
}

/** Brings the page in line with the address. */
function showPlace() {
  const before = place;
  readAddress();
  if (address({}) !== drawnAddress) {
    const focused = document.activeElement?.id;
    const isSameSubject = ["view", "theme", "product"].every((name) => before[name] === place[name]);
    const scroll = history.state?.scroll ?? (isSameSubject ? scrollY : 0);
    unrolled = history.state?.unrolled ?? (isSameSubject ? unrolled : {});
    drawView();
    // The control that was used keeps the focus. If it is gone, the keyboard starts from the new heading.
    const heading = byId("view").querySelector("h1");
    heading.tabIndex = -1;
    if (drawnAddress !== null && document.activeElement === document.body)
      (byId(focused) ?? heading).focus({ preventScroll: true });
    scrollTo(0, scroll);
    drawnAddress = address({});
  }
  showReview(byId("review"));
  highlightSearch();
}

function setPrinting(value) {
  if (!data || isPrinting === value) return;
  isPrinting = value;
  drawView();
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  if (!data) return;
  // A filter that has the focus is left alone while the view is drawn.
  if (FILTERS.includes(document.activeElement?.id)) document.activeElement.blur();
  showPlace();
});
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(rememberPosition, TYPING_PAUSE);
});
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));
addEventListener("click", (event) => {
  const hash = event.target.closest?.('a[href^="#"]')?.getAttribute("href");
  if (!hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(hash, { state: { isReviewOpened: new URLSearchParams(hash.slice(1)).has("review") } });
});
addEventListener("keydown", (event) => {
  const isBusy =
    event.target.closest?.("input, textarea, select, dialog") || event.ctrlKey || event.metaKey || event.altKey;
  if (!data || isBusy || byId("report").hidden) return;
  if (data.hasGroups && ["n", "p"].includes(event.key)) stepGroup(event.key === "n" ? 1 : -1);
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  }
});
