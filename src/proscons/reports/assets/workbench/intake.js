// Taking files and pasted text, and showing what was found in them before the run.

const LAYOUTS = ["line", "blank", "dashes", "whole", "table", "cells"];
// What will be sent: each file's name and content, and the user's choices. `found` is the server's last preview.
const intake = { files: [], choices: {}, found: null, hasRun: false };
let previewing, pasting;

function showIntake() {
  useLanguage(setup.language, setup.words);
  byId("intake").hidden = false;
  byId("report").hidden = true;
  byId("back").hidden = !result;
  byId("review")?.close();
  byId("question").close();
  if (intake.found) drawFound();
}

function stopForNewInput() {
  tell(running ? say("stopped") : "", false);
  running?.abort();
}

async function takeFiles(given) {
  const isReadable = ({ name }) => setup.formats.includes(name.split(".").at(-1).toLowerCase());
  const refused = given.filter((file) => !isReadable(file)).map(({ name }) => name);
  const refuse = () => tell(say("wrong_kind", { names: refused.join(", ") }));
  if (refused.length === given.length) return refuse();
  const readable = given.filter(isReadable);
  if (readable.reduce((sum, { size }) => sum + size, 0) > setup.mostBytes)
    return tell(say("too_large", { megabytes: setup.mostBytes / 1e6 }));
  let added;
  try {
    // A copy, since the browser stops reading a file that is saved again.
    added = await Promise.all(
      readable.map(async (file) => ({ name: file.name, content: new Blob([await file.arrayBuffer()]) })),
    );
  } catch {
    return tell(say("unreadable"));
  }
  showIntake();
  stopForNewInput();
  if (refused.length) refuse();
  const earlier = intake.files.filter(({ name }) => !added.some((file) => file.name === name));
  // New files join those that are waiting, and replace those that have been run or refused.
  const isWaiting = intake.found?.count > 0 && !intake.hasRun;
  const kept = earlier.filter((file) => file.isCodebook || (isWaiting && !file.isPasted));
  const choices = intake.choices;
  if (!(await preview([...kept, ...added], isWaiting ? choices : {}))) return;
  if (added.every((file) => file.isCodebook))
    await preview([...earlier.filter((file) => !file.isCodebook), ...added], choices);
  if (!intake.files.some((file) => file.isPasted)) byId("reviews").value = "";
  byId("found").scrollIntoView({ block: "nearest" });
}

function takePasted() {
  stopForNewInput();
  const text = byId("reviews").value;
  const pasted = text.trim() ? [{ name: `${say("pasted_name")}.txt`, content: new Blob([text]), isPasted: true }] : [];
  const choices = pasted.length && intake.files.some((file) => file.isPasted) ? intake.choices : {};
  return preview([...intake.files.filter((file) => file.isCodebook), ...pasted], choices);
}

/** Gives false if a later preview took its place. */
async function preview(files, choices) {
  previewing?.abort();
  const { signal } = (previewing = new AbortController());
  Object.assign(intake, { files, choices, hasRun: false });
  if (!intake.found) fill(byId("found"), element("h2", say("looking")));
  byId("found").hidden = !files.length;
  byId("found").setAttribute("aria-busy", "true");
  byId("run")?.setAttribute("disabled", "");
  try {
    intake.found = await ask("preview", intake, signal);
    files.forEach((file, at) => (file.isCodebook = intake.found.codebooks.includes(at)));
    intake.found.problem = intake.found.error && worded(intake.found.error);
  } catch (error) {
    if (signal.aborted) return false;
    intake.found = { problem: error.message, count: 0, rows: [], columns: [], sheets: [], advice: [], remarks: [] };
  }
  drawFound();
  byId("found").setAttribute("aria-busy", "false");
  if (intake.found.problem && document.activeElement !== byId("reviews"))
    byId("problem").scrollIntoView({ block: "center" });
  return true;
}

/** A list for one choice. Its first entry leaves the choice to the program, and says what that chose. */
function setting(name, options, automatic) {
  const chosen = intake.choices[name];
  const values = [undefined, ...options.map(([value]) => value)];
  const first = chosen === undefined && automatic ? say("automatic_is", { name: automatic }) : say("automatic");
  const labels = [first, ...options.map(([, label]) => label)];
  const onchange = ({ target }) => {
    // Another sheet or layout has other columns.
    const others = ["sheet", "layout"].includes(name)
      ? { report_language: intake.choices.report_language }
      : intake.choices;
    preview(intake.files, { ...others, [name]: values[target.selectedIndex] });
  };
  const select = choice(
    { id: `choose-${name}`, onchange },
    labels.map((label) => [label, label]),
  );
  select.selectedIndex = Math.max(values.indexOf(chosen), 0);
  return field(say(`choose_${name}`), select);
}

function settings(found) {
  const named = (names) => names.map((name) => [name, name]);
  const optional = (name) => setting(name, [["", say("none")], ...named(found.columns)], found[name] || say("none"));
  const problems = [found.error, ...found.advice].filter(Boolean);
  const needsOrder = intake.choices.date_order || problems.some(({ parameters }) => parameters.includes("date_order"));
  return element(
    "div.fields",
    found.layout &&
      setting(
        "layout",
        LAYOUTS.map((layout) => [layout, say(`layout_${layout}`)]),
        say(`layout_${found.layout}`),
      ),
    found.sheets.length > 0 && setting("sheet", named(found.sheets), found.sheet),
    found.columns.length > 0 && [
      setting("text_column", named(found.columns), found.text_column),
      ["by", "rating_column", "date_column"].map(optional),
    ],
    needsOrder &&
      setting(
        "date_order",
        ["day", "month"].map((order) => [order, say(`${order}_first`)]),
      ),
    found.count > 0 && setting("report_language", Object.entries(setup.languages)),
  );
}

/** Rewrites the pasted text with a line of dashes between its reviews, but none above this one. */
function joinWithAbove(row) {
  const texts = intake.found.rows.map(({ text }) => text);
  texts.splice(row - 1, 2, `${texts[row - 1]}\n\n${texts[row]}`);
  byId("reviews").value = texts.join("\n---\n");
  intake.choices = { ...intake.choices, layout: "dashes" };
  takePasted();
}

function sampleTable({ rows, isWhole }) {
  const canJoin = isWhole && intake.files.some((file) => file.isPasted);
  const columns = [
    ["choose_text_column", "td.text", (row) => element("div", row.text)],
    rows.some((row) => row.group) && ["choose_by", "td", (row) => row.group],
    rows.some((row) => row.rating !== null) && [
      "choose_rating_column",
      "td.number",
      (row) => row.rating !== null && `★ ${formats.count(row.rating)}`,
    ],
    rows.some((row) => row.date) && [
      "choose_date_column",
      "td.number",
      (row) => row.date && formats.day(new Date(row.date)),
    ],
    canJoin && [
      null,
      "td.number",
      (_, at) => at > 0 && element("button.chip", { onclick: () => joinWithAbove(at) }, say("join")),
    ],
  ].filter(Boolean);
  const head = element(
    "tr",
    columns.map(([key, kind]) => element(kind.replace("td", "th"), key && say(key))),
  );
  const body = rows.map((row, at) =>
    element(
      "tr",
      columns.map(([, kind, content]) => element(kind, content(row, at))),
    ),
  );
  return element("div.scroll", { tabindex: 0 }, element("table", element("thead", head), element("tbody", body)));
}

function fileChip(file) {
  const label = file.isCodebook ? say("codebook_chip", { name: file.name }) : file.name;
  const onclick = () =>
    preview(
      intake.files.filter((other) => other !== file),
      {},
    );
  return (
    !file.isPasted && element("button.chip", { onclick, "aria-label": say("remove", { name: label }) }, `${label} ×`)
  );
}

function drawFound() {
  const { found } = intake;
  const focused = document.activeElement?.id;
  const isOnlyCodebook = intake.files.every((file) => file.isCodebook);
  const heading = found.problem
    ? "needs_choice"
    : found.count
      ? "found"
      : isOnlyCodebook
        ? "only_codebook"
        : "found_none";
  const run = element(
    "button.primary",
    { id: "run", disabled: !found.count || Boolean(found.problem), onclick: summarize },
    say("summarize"),
  );
  fill(
    byId("found"),
    element("div.heading", element("h2", { role: "status" }, say(heading, { count: found.count })), run),
    element("div.chips", intake.files.map(fileChip)),
    found.problem && element("p.notice.failed", { id: "problem", role: "alert" }, found.problem),
    found.advice.map((advice) => element("p.notice.capital", worded(advice))),
    result && found.count > 0 && element("p.notice", say("replaces", { name: result.name })),
    settings(found),
    found.rows.length > 0 && sampleTable(found),
    found.remarks.map((remark) => element("p.explain.capital", { lang: "en" }, remark)),
  );
  if (focused?.startsWith("choose-")) byId(focused)?.focus();
}

byId("choose").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  if (target.files.length) takeFiles([...target.files]);
  target.value = "";
};
byId("reviews").oninput = ({ inputType }) => {
  clearTimeout(pasting);
  byId("run")?.setAttribute("disabled", "");
  pasting = setTimeout(async () => {
    if ((await takePasted()) && inputType === "insertFromPaste") byId("found").scrollIntoView({ block: "nearest" });
  }, 2 * TYPING_PAUSE);
};
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") takeFiles([...event.dataTransfer.files]);
  });
}
