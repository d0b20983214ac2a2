// Whole reviews: a list of them, and one in a dialog.

const REVIEWS_AT_ONCE = 20;

function reviewFacts(review) {
  const { rating, day, group, source, id } = data.reviews;
  const has = (column) => (column[review] ?? null) !== null;
  return element(
    "span.facts",
    has(rating) && element("span.rating", { title: say("rating") }, `★ ${formats.count(rating[review])}`),
    has(day) && element("span", dayName(day[review])),
    data.hasGroups && element("span", data.groups[group[review]].name),
    element("span", [data.sources[source[review]], `#${id[review]}`].filter(Boolean).join(" ")),
  );
}

function markedReview(review, quoted) {
  const { side, start, length } = data.findings;
  const cut = cutter(review);
  const pieces = [];
  let done = 0;
  for (const finding of range(data.reviews.firstFinding[review], data.reviews.firstFinding[review + 1])) {
    const end = start[finding] + length[finding];
    const kind = `mark.${SIDE_OF_FINDING[side[finding]]}.${finding === quoted ? "quoted" : ""}`;
    pieces.push(cut(done, start[finding]), element(kind, cut(Math.max(done, start[finding]), end)));
    done = Math.max(done, end);
  }
  const status = data.reviews.status[review];
  return [
    element("p.review", { dir: "auto" }, pieces, cut(done)),
    status !== "ok" && element("small", say(`status_${status}`)),
  ];
}

function themeChips(review) {
  const themes = new Set(mentionsIn(review).map((mention) => data.mentions.theme[mention]));
  const named = [...themes].filter((theme) => theme !== IGNORED && !data.themes[theme].isRemainder);
  const chip = (theme) =>
    element(`a.chip.${data.themes[theme].side}`, { href: themeAddress(theme) }, data.themes[theme].name);
  return named.length > 0 && element("div.chips", named.map(chip));
}

/** The items in the order that the address asks for, and a list to choose another from. A low key comes first. */
function ordered(items, reviewOfItem, usualOrder, usualKey) {
  const { day, rating } = data.reviews;
  const keyOf = (column, sign) => (item) => sign * (column[reviewOfItem(item)] ?? sign * Number.MAX_VALUE);
  const keys = { [usualOrder]: usualKey };
  if (day.length) Object.assign(keys, { newest: keyOf(day, -1), oldest: keyOf(day, 1) });
  if (rating.length) Object.assign(keys, { worst: keyOf(rating, 1), best: keyOf(rating, -1) });
  const order = Object.hasOwn(keys, place.order) ? place.order : usualOrder;
  const values = Float64Array.from(items, keys[order]);
  const sorted = range(0, items.length)
    .sort((a, b) => values[a] - values[b])
    .map((at) => items[at]);
  const options = Object.keys(keys).map((name) => [name, say(`order_${name}`)]);
  const properties = {
    id: "order",
    class: "screen-only",
    "aria-label": say("order"),
    onchange: ({ target }) => go(address({ order: target.value })),
  };
  return { sorted, orderChoice: options.length > 1 && choice(properties, options, order) };
}

function leftOutNotice(count) {
  return count > 0 && element("p.notice", say("left_out", { count }));
}

function reviewsView(scope) {
  const readable = scope.reviews.filter(hasText);
  const { orderChoice, sorted } = ordered(readable, Number, "given", Number);
  const draw = (review) =>
    element(
      "article.quote",
      element("a", { href: address({ review }) }, reviewFacts(review)),
      markedReview(review),
      themeChips(review),
    );
  return [
    element("h1", say("view_reviews")),
    scopeLine(scope, scope.product),
    leftOutNotice(scope.reviews.length - readable.length),
    element(
      "section.card",
      element(
        "div.heading",
        element(
          "span",
          SIDES.map((side) => [element(`mark.${side}`, say(side)), " "]),
        ),
        orderChoice,
      ),
      longList("reviews", sorted, REVIEWS_AT_ONCE, draw),
    ),
  ];
}

/** Colours the words searched for, where the browser can do so without new elements. */
function highlightSearch() {
  if (!CSS.highlights) return;
  const patterns = searchPatterns(place.search ?? "").map((pattern) => new RegExp(pattern, "gi"));
  const found = new Highlight();
  for (const holder of patterns.length ? document.querySelectorAll(".review, .review mark, q") : []) {
    for (const text of [...holder.childNodes].filter((node) => node instanceof Text)) {
      for (const { 0: word, index } of patterns.flatMap((pattern) => [...text.data.matchAll(pattern)])) {
        found.add(
          new StaticRange({
            startContainer: text,
            startOffset: index,
            endContainer: text,
            endOffset: index + word.length,
          }),
        );
      }
    }
  }
  CSS.highlights.set("searched", found);
}

/** Opens the review that the address names, scrolled to its finding, or closes the one that is open. */
function showReview(dialog) {
  const review = Number(place.review);
  if (typeof data.reviews.text[review] !== "string") return dialog.close();
  fill(
    dialog,
    dialogHeading(dialog, reviewFacts(review)),
    markedReview(review, Number(place.finding)),
    themeChips(review),
  );
  if (!dialog.open) dialog.showModal();
  dialog.querySelector(".quoted")?.scrollIntoView({ block: "center" });
}
