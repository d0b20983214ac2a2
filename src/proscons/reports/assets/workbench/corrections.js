// Correcting themes. The corrections are a list, which is applied afresh to the run's own themes after each change.

// As in formats/tables/codebook.py.
const LONGEST_NAME = 200;
const LONGEST_EXAMPLE = 2000;

/** Each changes the themes and mentions on show, and the codebook's rows that say the same to the server. */
const CORRECTIONS = {
  rename({ theme, name, topic }, codeOf) {
    Object.assign(codeOf(theme), { name, topic });
    Object.assign(data.themes[theme], { name, topic });
  },
  merge({ theme, into }, codeOf, codes) {
    const [gone, kept] = [codeOf(theme), codeOf(into)];
    kept.includes.push(gone.key, ...gone.includes);
    // A theme that stands for no known point is found by its name.
    kept.examples.push(...gone.examples, ...(gone.includes.length ? [] : [gone.name]));
    codes.delete(theme);
    reassign(theme, into);
    data.themes[into].isAltered = true;
  },
  ignore({ theme }, codeOf) {
    codeOf(theme).ignore = "yes";
    reassign(theme, IGNORED);
  },
  add({ side, name }) {
    data.themes.push({ id: `${side}-added-${data.themes.length}`, key: "", side, name, topic: name });
  },
  // An example in a codebook takes every finding with the same words, so those move together.
  move({ finding, into }, codeOf, codes) {
    const { side, length, review, firstMention } = data.findings;
    const wording = (text) => text.toLowerCase().replace(/^[\s.,;:!?…"]+|[\s.,;:!?…"]+$/g, "");
    const example = findingText(finding);
    for (const code of codes.values()) code.examples = code.examples.filter((own) => wording(own) !== wording(example));
    codeOf(into).examples.push(example);
    for (let other = 0; other < side.length; other++) {
      const isNear =
        side[other] === side[finding] && Math.abs(length[other] - length[finding]) < 10 && hasText(review[other]);
      if (isNear && wording(findingText(other)) === wording(example))
        data.mentions.theme.fill(into, firstMention[other], firstMention[other + 1]);
    }
  },
};

function reassign(theme, into) {
  data.mentions.theme = data.mentions.theme.map((own) => (own === theme ? into : own));
  Object.assign(data.themes[theme], { isAltered: true, isGone: true, id: null });
}

/** Returns the codebook's rows: those that the run was given, and one for each theme that was corrected. */
function applyCorrections({ found, corrections }) {
  data.themes = found.themes.map((theme) => ({ ...theme }));
  data.mentions.theme = Int32Array.from(found.mentions);
  const listed = (text, separator) => text.split(separator).filter(Boolean);
  const codes = new Map(
    data.codes.map((row, theme) => [
      theme,
      {
        ...row,
        key: data.themes[theme].key,
        includes: listed(row.includes, ", "),
        examples: listed(row.examples, "\n"),
      },
    ]),
  );
  function codeOf(theme) {
    const { side, name, topic, key } = data.themes[theme];
    if (!codes.has(theme))
      codes.set(theme, { side, name, topic, key, includes: [...(data.points[theme] ?? [])], examples: [] });
    return codes.get(theme);
  }
  for (const [theme, code] of codes) data.themes[theme].isGone = Boolean(code.ignore);
  for (const correction of corrections) CORRECTIONS[correction.kind](correction, codeOf, codes);
  return [...codes.values()];
}

function correct(added, hash = location.hash) {
  result.corrections.push(...added);
  result.steps.push(added.length);
  showCorrected(hash);
}

function undo() {
  result.corrections.splice(-result.steps.pop());
  showCorrected(location.hash);
}

function showCorrected(hash) {
  result.codes = applyCorrections(result);
  result.hasUnsavedCorrections = result.corrections.length > 0 || result.isRecalculated;
  drawCorrectionBar();
  drawnAddress = null;
  go(hash, { replace: true });
}

function drawCorrectionBar() {
  const bar = byId("corrections");
  const count = result.steps.length;
  bar.hidden = !count;
  fill(
    bar,
    element("span", say("corrected", { count })),
    element("button", { id: "undo", onclick: undo }, say("undo")),
    element("button", { id: "recalculate", onclick: recalculate }, say("recalculate")),
    element("button", { onclick: () => download("codebook") }, say("save_codebook")),
  );
}

/** A dialog with fields, which calls `onAnswer` unless it is closed. */
function question(title, explanation, fields, onAnswer) {
  const dialog = byId("question");
  const confirmation = element("div.tools", element("button.primary", { id: "confirm" }, say("apply")));
  const form = element(
    "form",
    { method: "dialog", onsubmit: () => void onAnswer() },
    element("p.explain", explanation),
    fields,
    confirmation,
  );
  fill(dialog, dialogHeading(dialog, element("h2", title)), form).showModal();
  form.querySelector("input, select").focus();
}

const tidied = (text) => text.trim().replace(/\s+/g, " ");

/** The theme of that side that has the name, in any letter case, or -1. */
function themeNamed(side, name) {
  return data.themes.findIndex(
    (own) => !own.isGone && !own.isRemainder && own.side === side && own.name.toLowerCase() === name.toLowerCase(),
  );
}

/** A list of the other themes of this one's side, by name. */
function otherThemes(theme, first) {
  const { counts } = tally(data.all);
  const isOffered = (other) =>
    other !== theme && !data.themes[other].isGone && (counts[other] || other < data.codes.length);
  const others = ranked(
    { counts: data.themes.map((_, other) => Number(Boolean(isOffered(other)))) },
    data.themes[theme].side,
  );
  const options = others.map((other) => [other, `${data.themes[other].name} (${formats.count(counts[other])})`]);
  return choice({ id: "other-theme" }, [["", first], ...options.sort((a, b) => a[1].localeCompare(b[1]))]);
}

function askName(theme) {
  const { side, name, topic } = data.themes[theme];
  const input = (id, value) =>
    element("input", { id, value, required: true, pattern: ".*\\S.*", maxlength: LONGEST_NAME });
  const [newName, newTopic] = [input("new-name", name), input("new-topic", topic)];
  question(say("rename"), say("rename_note"), [field(say("theme"), newName), field(say("topic"), newTopic)], () => {
    const into = themeNamed(side, tidied(newName.value));
    if (into >= 0 && into !== theme) correct([{ kind: "merge", theme, into }], themeAddress(into));
    else correct([{ kind: "rename", theme, name: tidied(newName.value), topic: tidied(newTopic.value) }]);
  });
}

function askMerge(theme) {
  const others = Object.assign(otherThemes(theme, "…"), { required: true });
  question(say("merge"), say("merge_note", { name: data.themes[theme].name }), field(say("theme"), others), () => {
    const into = Number(others.value);
    correct([{ kind: "merge", theme, into }], themeAddress(into));
  });
}

function askMove(mention) {
  const [finding, theme] = [data.mentions.finding[mention], data.mentions.theme[mention]];
  const { side } = data.themes[theme];
  const others = otherThemes(theme, say("new_theme"));
  const name = element("input", { id: "new-name", required: true, pattern: ".*\\S.*", maxlength: LONGEST_NAME });
  const naming = field(say("new_theme_name"), name);
  others.onchange = () => (naming.hidden = name.disabled = others.value !== "");
  question(say("move"), element("q", quoteOf(mention)), [field(say("theme"), others), naming], () => {
    const into = others.value ? Number(others.value) : themeNamed(side, tidied(name.value));
    if (into >= 0) correct([{ kind: "move", finding, into }]);
    else
      correct([
        { kind: "add", side, name: tidied(name.value) },
        { kind: "move", finding, into: data.themes.length },
      ]);
  });
}

editing.themeTools = (theme) =>
  !data.themes[theme].isRemainder &&
  element(
    "div.tools.screen-only",
    element("button", { id: "rename", onclick: () => askName(theme) }, say("rename")),
    element("button", { id: "merge", onclick: () => askMerge(theme) }, say("merge")),
    element(
      "button",
      { id: "ignore", onclick: () => correct([{ kind: "ignore", theme }], viewAddress("themes")) },
      say("ignore"),
    ),
  );

editing.quoteTools = (mention) =>
  data.findings.length[data.mentions.finding[mention]] <= LONGEST_EXAMPLE &&
  element("button.chip.move.screen-only", { onclick: () => askMove(mention) }, say("move"));
