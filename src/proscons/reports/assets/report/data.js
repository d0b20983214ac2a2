// The run's data, as reports/report_data.py describes it, and the counting. A review, finding, mention, theme, group
// or period is its number. A mention is one finding's having one theme.

const SIDES = ["con", "pro"];
const SIDE_OF_FINDING = ["pro", "con"];
const IGNORED = -1;
let data;

async function unpack(packed) {
  if (packed.startsWith("{")) return JSON.parse(packed);
  const compressed = new Blob([bytesOf(packed)]).stream();
  return new Response(compressed.pipeThrough(new DecompressionStream("gzip"))).json();
}

function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** From how many items each owner has: each owner's first item, and each item's owner. */
function links(counts, items) {
  const first = new Int32Array(counts.length + 1);
  const owner = new Int32Array(items);
  counts.forEach((count, at) => {
    first[at + 1] = first[at] + count;
    owner.fill(at, first[at], first[at + 1]);
  });
  return [first, owner];
}

function useData(unpacked) {
  data = unpacked;
  const { reviews, findings, mentions } = data;
  [reviews.firstFinding, findings.review] = links(reviews.findings, findings.side.length);
  [findings.firstMention, mentions.finding] = links(findings.mentions, mentions.theme.length);
  reviews.firstMention = reviews.firstFinding.map((finding) => findings.firstMention[finding]);
  data.all = range(0, reviews.id.length).filter((review) => reviews.group[review] >= 0);
  for (const theme of data.themes) theme.id = `${theme.side}-${theme.isRemainder ? "_" : ""}${theme.key}`;
  data.selections = [];
  data.hasGroups = data.groups.length > 1;
  data.ratings = [...new Set(reviews.rating.filter((rating) => rating !== null).map(Math.round))].sort((a, b) => a - b);
}

const range = (start, end) => Array.from({ length: end - start }, (_, at) => start + at);
const reviewOf = (mention) => data.findings.review[data.mentions.finding[mention]];
const hasText = (review) => data.reviews.text[review] !== null;
const mentionsIn = (review) => range(data.reviews.firstMention[review], data.reviews.firstMention[review + 1]);

/** The review's text, ready to be cut at offsets, which count an emoji as one where JavaScript counts two. */
function cutter(review) {
  const text = data.reviews.text[review];
  if (!/[\ud800-\udfff]/.test(text)) return (start, end) => text.slice(start, end);
  const letters = Array.from(text);
  return (start, end) => letters.slice(start, end).join("");
}

function findingText(finding) {
  const { review, start, length } = data.findings;
  return cutter(review[finding])(start[finding], start[finding] + length[finding]);
}

function quoteOf(mention) {
  const finding = data.mentions.finding[mention];
  return data.findings.cleaned[finding] ?? findingText(finding);
}

/** A pattern for each word, in any letter case, and with or without hyphens: "wifi" finds "Wi-Fi". */
function searchPatterns(query) {
  const escaped = (letter) =>
    letter
      .replace(/[\\^$.*+?()[\]{}|/]/, "\\$&")
      .replace(/['’]/, "['’]")
      .replace(/[eé]/i, "[eé]");
  const found = query.replaceAll("-", "").match(/"[^"]+"|[^\s"]+/g) ?? [];
  return found.map((word) => new RegExp(Array.from(word.replaceAll('"', ""), escaped).join("-?"), "i"));
}

const KEPT_SELECTIONS = 3;
const unfiltered = () => selection({});

/** The reviews that pass the filters on rating, period and text: all of them, and each group's. */
function selection({ lowest, highest, from, to, search }) {
  const key = JSON.stringify([lowest, highest, from, to, search]);
  const known = data.selections.find((own) => own.key === key);
  if (known) return known;
  const { rating, period, text, group } = data.reviews;
  let all = data.all;
  const keepBetween = (valueOf, least, most) => {
    all = all.filter((review) => valueOf(review) >= least && valueOf(review) <= most);
  };
  if (lowest || highest) {
    keepBetween((review) => Math.round(rating[review] ?? NaN), Number(lowest || 0), Number(highest || Infinity));
  }
  if (from || to) {
    keepBetween(
      (review) => period[review],
      Math.max(data.periods.indexOf(from), 0),
      to ? data.periods.indexOf(to) : Infinity,
    );
  }
  for (const pattern of searchPatterns(search ?? "")) all = all.filter((review) => pattern.test(text[review] ?? ""));
  const groups = data.groups.map(() => []);
  for (const review of all) groups[group[review]].push(review);
  data.selections = [{ key, all, groups }, ...data.selections].slice(0, KEPT_SELECTIONS);
  return data.selections[0];
}

/** Of these reviews: how many have each theme, topic and side, and each theme's best mention to quote. */
function tally(reviews) {
  const { theme: themeOf, merit } = data.mentions;
  const { firstMention } = data.reviews;
  const counts = new Int32Array(data.themes.length);
  const lastReview = new Int32Array(data.themes.length).fill(-1);
  const best = new Int32Array(data.themes.length).fill(-1);
  for (const review of reviews) {
    for (let mention = firstMention[review]; mention < firstMention[review + 1]; mention++) {
      const theme = themeOf[mention];
      if (theme === IGNORED) continue;
      if (lastReview[theme] !== review) counts[theme]++;
      lastReview[theme] = review;
      if ((best[theme] < 0 || merit[mention] > merit[best[theme]]) && hasText(review)) best[theme] = mention;
    }
  }
  return { reviews, counts, best };
}

/** How many of the reviews have a theme of each kind. `kindOf` gives a theme's kind. */
function countKinds(reviews, kindOf) {
  const totals = new Map(data.themes.map((theme) => [kindOf(theme), { count: 0, lastReview: -1 }]));
  const totalOf = data.themes.map((theme) => totals.get(kindOf(theme)));
  const { firstMention } = data.reviews;
  for (const review of reviews) {
    for (let mention = firstMention[review]; mention < firstMention[review + 1]; mention++) {
      const total = totalOf[data.mentions.theme[mention]];
      if (!total || total.lastReview === review) continue;
      total.count++;
      total.lastReview = review;
    }
  }
  return (kind) => totals.get(kind)?.count ?? 0;
}

/** The themes that these reviews have, the most widespread first. Without a side, those of both. */
function ranked({ counts }, side) {
  const isWanted = (theme) => !theme.isRemainder && (!side || theme.side === side);
  return range(0, counts.length)
    .filter((at) => counts[at] && isWanted(data.themes[at]))
    .sort((a, b) => counts[b] - counts[a]);
}

/** The best mention of the theme in each of the reviews that have it. */
function mentionsOf(theme, reviews) {
  const { theme: themeOf, merit } = data.mentions;
  const { firstMention } = data.reviews;
  const found = [];
  for (const review of reviews) {
    let best = -1;
    for (let mention = firstMention[review]; mention < firstMention[review + 1]; mention++) {
      if (themeOf[mention] === theme && (best < 0 || merit[mention] > merit[best])) best = mention;
    }
    if (best >= 0) found.push(best);
  }
  return found;
}

function meanRating(reviews) {
  let [sum, count] = [0, 0];
  for (const review of reviews) {
    const rating = data.reviews.rating[review] ?? null;
    if (rating === null) continue;
    sum += rating;
    count++;
  }
  return count ? sum / count : null;
}

function countByPeriod(reviews) {
  const counts = new Int32Array(data.periods.length);
  for (const review of reviews) if (data.reviews.period[review] >= 0) counts[data.reviews.period[review]]++;
  return counts;
}
