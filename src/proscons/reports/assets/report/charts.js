// Bars and columns. They are plain elements, so their labels keep their size on a phone.

// A share of fewer reviews than this is mostly chance.
const FEW_REVIEWS = 20;
// Unless so many of them have the theme.
const TELLING_MENTIONS = 4;
const MOST_NAMED_COLUMNS = 7;

function bar(part) {
  return element("span.track", element("span.bar", { style: `width: ${100 * Math.min(part || 0, 1)}%` }));
}

function themeName(theme, kind = "span.name") {
  const { name, isNew } = data.themes[theme];
  // A name such as "iPhone" keeps its small first letter.
  const written = element(/^\S*\p{Lu}/u.test(name) ? "span" : "span.capital", name);
  return element(kind, written, isNew && element("span.tag", say("new")));
}

/** A link to the theme, with its count and share. `most` is the count that fills the bar. */
function themeRow(theme, found, most, scope, hasQuote) {
  const count = found.counts[theme];
  return element(
    `a.row.${data.themes[theme].side}`,
    { href: themeAddress(theme, { product: scope.product }) },
    themeName(theme),
    element("span.figure", element("small", say("reviews", { count })), " ", percent(count / found.reviews.length)),
    bar(count / most),
    hasQuote && found.best[theme] >= 0 && element("q", quoteOf(found.best[theme])),
  );
}

/** `rows` have a label, an address, a count and a total. */
function shareLines(rows) {
  const most = rows.reduce((largest, row) => Math.max(largest, row.count / row.total), 0);
  return ({ label, href, count, total }) =>
    element(
      "a.line.plain",
      { href, title: say("count_of", { count, total }) },
      element("span", label),
      bar(count / total / most),
      element("span.number", percent(count / total)),
    );
}

/** The least round share that is at least this one. */
function roundShare(share) {
  const power = 10 ** Math.floor(Math.log10(share || 0.01));
  return Math.min([1, 2, 3, 4, 5, 6, 8, 10].find((factor) => factor * power >= share) * power, 1);
}

/** The theme's share of the reviews in each period. The periods that `where` names stand out, and each leads to its quotes. */
function timeChart(theme, reviews, where) {
  const totals = countByPeriod(reviews);
  const counts = countByPeriod(mentionsOf(theme, reviews).map(reviewOf));
  const periods = range(Math.max(totals.findIndex(Boolean), 0), totals.findLastIndex(Boolean) + 1);
  if (periods.length < 2) return null;
  const shareIn = (period) => counts[period] / totals[period] || 0;
  // Thin periods set the scale only where no other period has the theme.
  const isSolid = (period) => totals[period] >= FEW_REVIEWS || counts[period] >= TELLING_MENTIONS;
  const solid = periods.filter((period) => isSolid(period) && counts[period]);
  const top = roundShare(Math.max(...(solid.length ? solid : periods).map(shareIn)));
  const isThin = (period) => solid.length > 0 && !isSolid(period);
  const isChosen = (name) => (!where.from || name >= where.from) && (!where.to || name <= where.to);
  const columns = periods.map((period) => {
    const name = data.periods[period];
    const counted = say("count_of", { count: counts[period], total: totals[period] });
    return element(
      `a.${isThin(period) ? "thin" : isChosen(name) ? "marked" : ""}`,
      {
        href: themeAddress(theme, { ...where, review: null, finding: null, from: name, to: name }),
        title: `${periodName(period)}: ${percent(shareIn(period))} (${counted})`,
        tabindex: -1,
      },
      element("i", { style: `height: ${100 * Math.min(shareIn(period) / top, 1)}%` }),
    );
  });
  const isEachNamed = periods.length <= MOST_NAMED_COLUMNS;
  const last = periods.length - 1;
  // Among few columns, a name between two would seem to belong to the wrong one.
  const middle = last % 2 === 0 || last > 30 ? [last >> 1] : [];
  const ticks = isEachNamed ? range(0, periods.length) : [0, ...middle, last];
  return element(
    `div.chart.${data.themes[theme].side}`,
    element("div.scale", element("span", percent(top)), element("span", percent(0))),
    element("div.columns", columns),
    element(
      `div.ticks.${isEachNamed ? "each" : ""}`,
      ticks.map((at) => element("span", periodName(periods[at]))),
    ),
  );
}

/** `tiles` are pairs of a figure and what it is. */
function tileCard(tiles) {
  const drawn = tiles
    .filter(Boolean)
    .map(([figure, label]) => element("div", element("b", figure), element("span", label)));
  return element("div.card.tiles", drawn);
}
