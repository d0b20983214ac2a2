// Every topic with its themes, and one theme with its quotes.

const QUOTES_AT_ONCE = 15;
const OPEN_TOPICS = 1;
// The server's page puts its tools for correcting themes here.
const editing = { themeTools: () => null, quoteTools: () => null };

function themesView(scope) {
  const theme = data.themes.findIndex(({ id }) => id === place.theme);
  return theme >= 0 ? themeView(theme, scope) : topicsView(scope);
}

function topicsView(scope) {
  const found = tally(scope.reviews);
  const themes = ranked(found);
  const remainders = range(0, data.themes.length).filter(
    (theme) => data.themes[theme].isRemainder && found.counts[theme],
  );
  const countOf = countKinds(scope.reviews, ({ side, topic }) => `${side} ${topic}`);
  const weight = (topic) => countOf(`con ${topic}`) + countOf(`pro ${topic}`);
  const topics = [...new Set(themes.map((theme) => data.themes[theme].topic))].sort((a, b) => weight(b) - weight(a));
  const draw = (topic, at) => {
    const own = topic === null ? remainders : themes.filter((theme) => data.themes[theme].topic === topic);
    const most = Math.max(...own.map((theme) => found.counts[theme]), found.counts[themes[0]] ?? 0);
    const column = (side) =>
      element(
        "div",
        own
          .filter((theme) => data.themes[theme].side === side)
          .map((theme) => themeRow(theme, found, most, scope, true)),
      );
    const shares = SIDES.map((side) => {
      const share = element("b", percent(countOf(`${side} ${topic}`) / scope.reviews.length));
      return element(`span.signed.${side}`, phrase(`topic_${side}`, { share }));
    });
    const summary = element("summary", element("h2.capital", topic ?? say("remainders")), shares);
    const content = element("div.pair");
    const details = element("details.card.topic", summary, content);
    const show = (isOpen) => {
      details.open = isOpen;
      if (isOpen && !content.firstChild) fill(content, SIDES.map(column));
    };
    show(isPrinting || (unrolled[`topic ${topic}`] ?? at < OPEN_TOPICS));
    summary.onclick = (event) => {
      event.preventDefault();
      show((unrolled[`topic ${topic}`] = !details.open));
    };
    return details;
  };
  return [
    element("h1", say("view_themes")),
    scopeLine(scope, scope.product),
    element("p.explain", say("topics_note")),
    [...topics, ...(remainders.length ? [null] : [])].map(draw),
  ];
}

function themeView(theme, scope) {
  const { side, topic, name } = data.themes[theme];
  const mentions = mentionsOf(theme, scope.reviews);
  const reviews = mentions.map(reviewOf);
  const crumbs = [
    element("a", { href: viewAddress("themes") }, say("view_themes")),
    topic && ` › ${topic}`,
    ` › ${say(side)}`,
  ];
  const changes = changesOf(scope)
    .filter((change) => change.theme === theme)
    .slice(0, TOP_CONTRASTS);
  const changeLine = (change) =>
    element(
      "p.notice",
      element("b", say(change.direction)),
      " · ",
      element("a.plain", { href: address(changePlace(change)) }, changeDetail(change, scope)),
    );
  const aside = [ratingCard(reviews), groupCard(theme)].filter(Boolean);
  document.title = `${name} · ${document.title}`;
  return element(
    `div.${side}`,
    element("p.crumbs", crumbs),
    element("div.heading", themeName(theme, "h1"), editing.themeTools(theme)),
    scopeLine(scope, scope.product),
    themeTiles(theme, reviews, scope),
    changes.map(changeLine),
    timeCard(theme, scope),
    element("div.beside", quoteCard(mentions), aside.length > 0 && element("div", aside)),
  );
}

function themeTiles(theme, reviews, scope) {
  const mean = meanRating(reviews);
  const stars = isStillTested(theme) && !isFiltered() && scope.tested.stars[theme];
  const signed = (cost) => (cost > 0 ? "−" : "+") + formats.hundredths(Math.abs(cost));
  return tileCard([
    [formats.count(reviews.length), say("tile_mentions", { count: reviews.length })],
    [percent(reviews.length / scope.reviews.length), say("tile_share", { count: scope.reviews.length })],
    mean !== null && [
      `★ ${formats.hundredths(mean)}`,
      say("tile_theme_rating", { all: formats.hundredths(meanRating(scope.reviews)) }),
    ],
    stars && [
      signed(stars.cost),
      say("tile_stars", { low: signed(stars.interval[1]), high: signed(stars.interval[0]) }),
    ],
  ]);
}

/** It shows every period, whichever are chosen. */
function timeCard(theme, scope) {
  const { all, groups } = selection({ ...place, from: null, to: null });
  const chart = timeChart(theme, groups[scope.group] ?? all, place);
  const thinNote = chart?.querySelector(".thin") ? say("thin_note") : "";
  return chart && card(say("over_time"), `${say("over_time_note")} ${thinNote}`, chart);
}

function ratingCard(reviews) {
  const counts = new Map(data.ratings.map((rating) => [rating, 0]));
  const rated = reviews
    .map((review) => data.reviews.rating[review] ?? null)
    .filter((rating) => rating !== null)
    .map(Math.round);
  if (!rated.length) return null;
  for (const rating of rated) counts.set(rating, counts.get(rating) + 1);
  const rows = [...counts].reverse().map(([rating, count]) => ({
    label: `★ ${rating}`,
    href: address({ lowest: rating, highest: rating }),
    count,
    total: rated.length,
  }));
  return card(
    say("by_rating"),
    say("by_rating_note"),
    element("div", { style: "--label: 2.6rem" }, rows.map(shareLines(rows))),
  );
}

/** Every group, by its share of the theme. Those with few reviews come last, since one review may be all of theirs. */
function groupCard(theme) {
  if (!data.hasGroups) return null;
  const rows = selection(place).groups.map((reviews, group) => ({
    label: [data.groups[group].name, " ", element("small", formats.count(reviews.length))],
    href: address({ product: data.groups[group].name }),
    count: mentionsOf(theme, reviews).length,
    total: reviews.length,
  }));
  const isSolid = (row) => Number(row.total >= FEW_REVIEWS);
  const shown = rows
    .filter((row) => row.total)
    .sort((a, b) => isSolid(b) - isSolid(a) || b.count / b.total - a.count / a.total);
  const list = longList(
    "shares",
    shown,
    isPrinting ? Infinity : 10,
    shareLines(shown.some(isSolid) ? shown.filter(isSolid) : shown),
  );
  return card(say("by_group", { by: data.by }), say("by_group_note", { count: FEW_REVIEWS }), list);
}

function quoteCard(mentions) {
  const readable = mentions.filter((mention) => hasText(reviewOf(mention)));
  const { orderChoice, sorted } = ordered(readable, reviewOf, "clearest", (mention) => -data.mentions.merit[mention]);
  const draw = (mention) => {
    const href = address({ review: reviewOf(mention), finding: data.mentions.finding[mention] });
    const link = element("a", { href }, element("q", quoteOf(mention)), reviewFacts(reviewOf(mention)));
    return element("div.quote", link, editing.quoteTools(mention));
  };
  return element(
    "section.card.quotes",
    element("div.heading", element("h2", say("quotes")), orderChoice),
    leftOutNotice(mentions.length - readable.length),
    longList("quotes", sorted, QUOTES_AT_ONCE, draw),
  );
}
