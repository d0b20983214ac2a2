// Any groups side by side, on every theme.

// As many as fit across a sheet of paper.
const COLUMNS = 6;
const MOST_COMPARED = 100;
const COMPARED_AT_ONCE = 30;

function comparedGroups() {
  const chosen = place.columns
    ?.split("-")
    .map(Number)
    .filter((group) => data.groups[group]);
  if (chosen?.length) return chosen.slice(0, MOST_COMPARED);
  return [...new Set([chosenGroup() ?? 0, ...range(0, data.groups.length)])].slice(0, COLUMNS);
}

function compareView() {
  const groups = comparedGroups();
  const columns = groups.map(scopeOf).map((scope) => ({ ...scope, ...tally(scope.reviews) }));
  const shareOf = (column, theme) => column.counts[theme] / column.reviews.length || 0;
  const sortedBy = data.themes.findIndex(({ id }) => id === place.sort);
  if (sortedBy >= 0) columns.sort((a, b) => shareOf(b, sortedBy) - shareOf(a, sortedBy));
  // Each column counts alike, so that a small group's top complaint is not buried under a large one's.
  const weightOf = (theme) =>
    columns.reduce((sum, column) => sum + column.counts[theme] / (column.reviews.length + FEW_REVIEWS), 0);
  const weights = data.themes.map((_, theme) => weightOf(theme));
  const themes = ranked({ counts: weights }, place.side);
  const top = Math.max(
    ...columns.map(
      (column) => column.counts[ranked(column, place.side)[0]] / Math.max(column.reviews.length, FEW_REVIEWS) || 0,
    ),
  );
  const blocks = isPrinting
    ? range(0, Math.ceil(columns.length / COLUMNS)).map((at) => columns.slice(at * COLUMNS, (at + 1) * COLUMNS))
    : [columns];
  return [
    element("h1", say("compare_title")),
    scopeLine({ reviews: columns.flatMap((column) => column.reviews) }),
    element("p.explain", say("compare_note")),
    groupChips(groups),
    element("div.chips.screen-only", [null, ...SIDES].map(sideChip)),
    blocks.map((block) => matrix(block, themes, shareOf, top)),
  ];
}

function sideChip(side) {
  const properties = {
    id: `side-${side}`,
    "aria-pressed": String((place.side ?? null) === side),
    onclick: () => go(address({ side })),
  };
  return element("button.chip", properties, say(side ? `${side}s` : "both_sides"));
}

function groupChips(groups) {
  const show = (shown) => go(address({ columns: shown.join("-") }));
  const chips = groups.map((group) => {
    const { name } = data.groups[group];
    const properties = {
      "aria-label": say("remove", { name }),
      disabled: groups.length === 1,
      onclick: () => show(groups.filter((own) => own !== group)),
    };
    return element("button.chip", properties, `${name} ×`);
  });
  const others = range(0, data.groups.length).filter((group) => !groups.includes(group));
  const options = [["", say("add")], ...others.map((group) => [group, data.groups[group].name])];
  const add = choice(
    { id: "add-group", "aria-label": say("add"), onchange: () => show([...groups, add.value]) },
    options,
  );
  const all = range(0, Math.min(data.groups.length, MOST_COMPARED));
  const addAll = element("button", { onclick: () => show(all) }, say("add_many", { count: all.length }));
  return element("div.chips.screen-only", chips, others.length > 0 && groups.length < MOST_COMPARED && [add, addAll]);
}

/** `top` is the share that gets the deepest colour. */
function matrix(columns, themes, shareOf, top) {
  const cell = (column, theme) => {
    const count = column.counts[theme];
    if (!count) return element("td.muted", "–");
    const depth = 45 * Math.min(shareOf(column, theme) / top, 1);
    const link = {
      href: themeAddress(theme, { product: column.product }),
      title: say("count_of", { count, total: column.reviews.length }),
    };
    const style = `background: color-mix(in srgb, var(--side) ${depth}%, transparent)`;
    return element("td", { style }, element("a.plain", link, percent(shareOf(column, theme))));
  };
  const draw = (theme) => {
    const { id, name, side } = data.themes[theme];
    const label = say("sort_by", { name });
    const sort = {
      id: `sort-${theme}`,
      title: label,
      "aria-label": label,
      "aria-pressed": String(place.sort === id),
      onclick: () => go(address({ sort: id })),
    };
    const link = element("a.plain", { href: themeAddress(theme, { product: null }) }, themeName(theme, "span.signed"));
    const heading = element(
      "th.verbatim",
      { scope: "row" },
      element("div", link, element("button.sort.screen-only", sort, "⇄")),
    );
    return element(
      `tr.${side}`,
      heading,
      columns.map((column) => cell(column, theme)),
    );
  };
  const headings = columns.map(({ name, reviews }) =>
    element("th.verbatim", { scope: "col" }, name, element("small", say("reviews", { count: reviews.length }))),
  );
  const body = element("tbody");
  const more = unroll("compared", body, themes, COMPARED_AT_ONCE, draw);
  const head = element("thead", element("tr", element("th", `${say("theme")} / ${data.by}`), headings));
  return element(`div.scroll.${columns.length <= COLUMNS ? "fits" : ""}`, element("table.matrix", head, body), more);
}
