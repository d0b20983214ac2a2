// The first view, which gives the answer: the top problems and merits, what changed, and what costs most stars.

const TOP_THEMES = 5;
const TOP_CHANGES = 3;
const TOP_CONTRASTS = 4;

function overview(scope) {
  const found = tally(scope.reviews);
  const isAllGroups = data.hasGroups && scope.group === null;
  const sheets = isPrinting && isAllGroups ? range(0, data.groups.length).map(scopeOf) : [];
  return [
    element("h1", scope.name),
    summaryOf(scope, found, isPrinting ? Math.max(data.listed, TOP_THEMES) : TOP_THEMES),
    isAllGroups && groupTable(),
    sheets
      .filter((own) => own.reviews.length)
      .map((own) => element("section.sheet", element("h1", own.name), summaryOf(own, tally(own.reviews), TOP_THEMES))),
  ];
}

function summaryOf(scope, found, listed) {
  const tests = [changeCard(scope), starCard(scope), differenceCard(scope)].filter(Boolean);
  return [
    scopeLine(scope),
    answer(scope, found),
    overviewTiles(scope),
    element(
      "div.pair",
      SIDES.map((side) => sideCard(side, scope, found, listed)),
    ),
    tests.length > 0 && isFiltered() && element("p.notice", say("tests_unfiltered")),
    element("div.pair", tests),
  ];
}

/** How many reviews the view counts, and from when. With filters, which ones. */
function scopeLine({ reviews }, name) {
  const periods = countByPeriod(reviews);
  const ends = [...new Set([periods.findIndex(Boolean), periods.findLastIndex(Boolean)])].filter(
    (period) => period >= 0,
  );
  const ratings = [place.lowest || data.ratings[0], place.highest || data.ratings.at(-1)].map(String);
  const parts = [
    name,
    say("reviews", { count: reviews.length }),
    ends.map((period) => periodName(period)).join(" – "),
    (place.lowest || place.highest) && `${say("rating")} ${[...new Set(ratings)].join("–")}`,
    place.search && say("containing", { text: place.search }),
  ];
  const clear =
    isFiltered() &&
    element("span.screen-only", " · ", element("a", { href: address(NO_FILTERS) }, say("clear_filters")));
  return element("p.muted", parts.filter(Boolean).join(" · "), clear);
}

function themeLink(theme, changes) {
  return element(`a.${data.themes[theme].side}`, { href: themeAddress(theme, changes) }, data.themes[theme].name);
}

function answer(scope, found) {
  const sentences = SIDES.map((side) => {
    const [theme] = ranked(found, side);
    if (theme === undefined) return null;
    const share = percent(found.counts[theme] / scope.reviews.length);
    return [phrase(`answer_${side}`, { theme: themeLink(theme, { product: scope.product }), share }), " "];
  });
  const [change] = changesOf(scope);
  if (change && !isFiltered()) {
    const theme = themeLink(change.theme, changePlace(change));
    const period =
      periodName(change.period, true) + (change.group === scope.group ? "" : ` (${data.groups[change.group].name})`);
    sentences.push(phrase(`answer_${change.direction}`, { theme, period }));
  }
  return element("p.answer", sentences);
}

function overviewTiles({ reviews }) {
  const countOf = countKinds(reviews, (theme) => theme.side);
  const mean = meanRating(reviews);
  return tileCard([
    [formats.count(reviews.length), say("tile_reviews", { count: reviews.length })],
    mean !== null && [`★ ${formats.hundredths(mean)}`, say("tile_rating")],
    ...SIDES.map((side) => [percent(countOf(side) / reviews.length), say(`tile_${side}s`)]),
  ]);
}

function sideCard(side, scope, found, listed) {
  const themes = ranked(found, side);
  // Both sides have one scale, so that their bars can be compared.
  const most = found.counts[ranked(found)[0]];
  return element(
    `section.card.${side}`,
    element("h2.signed", say(`top_${side}s`)),
    element("p.explain", say(themes.length ? "share_note" : "none_found")),
    longList(side, themes, listed, (theme) => themeRow(theme, found, most, scope, true)),
  );
}

// A theme that the reader has merged or ignored is no longer the one that was tested.
const isStillTested = (theme) => !data.themes[theme].isAltered;

/** For all groups together: each group's own changes, and those that only show in the whole. The clearest first. */
function changesOf(scope) {
  const withGroup = (tested, group) => tested.changes.map((change) => ({ ...change, group }));
  const own = data.hasGroups && scope.group === null ? data.groups.flatMap(withGroup) : [];
  const explained = new Set(own.map((change) => change.theme));
  const others = withGroup(scope.tested, scope.group).filter((change) => !explained.has(change.theme));
  return [...own, ...others].filter((change) => isStillTested(change.theme)).sort((a, b) => a.p - b.p);
}

function changePlace({ group, period }) {
  return { ...NO_FILTERS, product: data.groups[group]?.name, from: data.periods[period], to: data.periods[period] };
}

function contrastRow(contrast, changes, detail, quote) {
  const arrow = contrast.share > contrast.otherShare ? "▲" : "▼";
  return element(
    `a.row.${data.themes[contrast.theme].side}`,
    { href: themeAddress(contrast.theme, changes) },
    themeName(contrast.theme, "span.name.signed"),
    element("span.figure.direction", `${arrow} ${say(contrast.direction)}`),
    element("span.detail", detail),
    quote && element("q", quote),
  );
}

function changeDetail(change, scope) {
  const values = {
    share: percent(change.share),
    other: percent(change.otherShare),
    period: periodName(change.period, true),
  };
  const where = change.group === scope.group ? "" : `${data.groups[change.group].name}: `;
  return where + say(change.isFirst ? "change_later" : "change_before", values);
}

function changeCard(scope) {
  const { all, groups } = unfiltered();
  if (countByPeriod(groups[scope.group] ?? all).filter(Boolean).length < 2) return null;
  const changes = changesOf(scope);
  const draw = (change) => {
    const reviews = groups[change.group] ?? all;
    const best = tally(reviews.filter((review) => data.reviews.period[review] === change.period)).best[change.theme];
    const row = contrastRow(change, changePlace(change), changeDetail(change, scope), best >= 0 && quoteOf(best));
    return change === changes[0]
      ? element("div.clearest", row, timeChart(change.theme, reviews, changePlace(change)))
      : row;
  };
  return card(
    say("changes"),
    say(changes.length ? "changes_note" : "no_changes"),
    longList("changes", changes, TOP_CHANGES, draw),
  );
}

function differenceCard(scope) {
  if (scope.group === null) return null;
  const differences = scope.tested.differences.filter(({ theme }) => isStillTested(theme));
  const draw = (difference) => {
    const detail = say("difference", { share: percent(difference.share), other: percent(difference.otherShare) });
    return contrastRow(difference, { ...NO_FILTERS, product: scope.product }, detail);
  };
  const note = say(differences.length ? "differences_note" : "no_differences");
  return card(say("differences"), note, longList("differences", differences, TOP_CONTRASTS, draw));
}

function starCard(scope) {
  const { stars } = scope.tested;
  if (!Object.keys(stars).length) return null;
  const isCostly = (theme) => data.themes[theme].side === "con" && stars[theme].interval[0] > 0 && isStillTested(theme);
  const themes = Object.keys(stars)
    .map(Number)
    .filter(isCostly)
    .sort((a, b) => stars[b].gain - stars[a].gain);
  const draw = (theme) =>
    element(
      "a.row.con",
      { href: themeAddress(theme, { product: scope.product }) },
      themeName(theme),
      element("span.figure", element("small", say("mean_without")), ` +${formats.hundredths(stars[theme].gain)}`),
      bar(stars[theme].gain / stars[themes[0]].gain),
      element("span.detail", say("star_detail", { cost: formats.tenths(stars[theme].cost) })),
    );
  return card(
    say("stars"),
    say(themes.length ? "stars_note" : "no_stars"),
    longList("stars", themes, TOP_THEMES, draw),
  );
}

function groupTable() {
  const scopes = range(0, data.groups.length)
    .map(scopeOf)
    .filter((scope) => scope.reviews.length);
  const hasRatings = data.ratings.length > 0;
  const draw = (scope) => {
    const found = tally(scope.reviews);
    const mean = meanRating(scope.reviews);
    const topCell = (side) => {
      const [theme] = ranked(found, side);
      const link =
        theme !== undefined &&
        element("a.plain", { href: themeAddress(theme, { product: scope.product }) }, themeName(theme));
      const content = link ? [link, " ", element("small", percent(found.counts[theme] / scope.reviews.length))] : "–";
      return element(`td.${side === "pro" ? "wide-only" : ""}`, content);
    };
    return element(
      "tr",
      element("th.verbatim", { scope: "row" }, element("a", { href: address({ product: scope.product }) }, scope.name)),
      element("td.number", formats.count(scope.reviews.length)),
      hasRatings && element("td.number.wide-only", mean === null ? "–" : formats.hundredths(mean)),
      SIDES.map(topCell),
    );
  };
  const headings = element(
    "tr",
    element("th", data.by),
    element("th.number", say("view_reviews")),
    hasRatings && element("th.number.wide-only", say("tile_rating")),
    element("th", say("top_con")),
    element("th.wide-only", say("top_pro")),
  );
  const body = element("tbody");
  const more = unroll("groups", body, scopes, isPrinting ? Infinity : 15, draw);
  const caption = element("caption", say("by_group", { by: data.by }));
  return element("div.scroll.groups", element("table", caption, element("thead", headings), body), more);
}
