// The result of a run: showing it, downloading it, and not losing it.

const DOWNLOADS = { html: "html", xlsx: "xlsx", csv: "csv", codebook: "xlsx" };
// The files and choices that gave it, the themes as they were found, and the corrections since.
let result = null;

async function summarize() {
  if (result?.hasUnsavedCorrections && !confirm(say("lose_corrections"))) return;
  const { files, found } = intake;
  const reviewFiles = files.filter((file) => !file.isCodebook);
  const name =
    reviewFiles[0].name.replace(/\.[^.]*$/, "") + (reviewFiles.length > 1 ? `+${reviewFiles.length - 1}` : "");
  const job = { files, choices: { ...intake.choices, by: found.by }, count: found.count, name };
  intake.hasRun = true;
  const answer = await runWithProgress(job, "data");
  if (!answer) return;
  // An earlier result's place means nothing in this one.
  history.replaceState({}, "", location.href.split("#")[0]);
  await takeResult(job, answer);
}

/** The server tests the corrected themes for changes and star costs. */
async function recalculate() {
  const answer = await runWithProgress(result, "data", result.codes);
  if (answer) await takeResult({ ...result, isRecalculated: true }, answer);
}

async function takeResult(job, answer) {
  const unpacked = await unpack(answer.data);
  const newInput = element("button", { id: "new", onclick: showIntake });
  const downloads = element("button.primary", { id: "download", onclick: askDownload });
  byId("intake").hidden = true;
  byId("report").hidden = false;
  openReport(unpacked, [newInput, downloads]);
  newInput.textContent = say("other_reviews");
  downloads.textContent = say("download");
  byId("view").before(
    element("div.notice.tools.corrections.screen-only", { id: "corrections", role: "status", hidden: true }),
  );
  result = { ...job, found: { themes: data.themes, mentions: data.mentions.theme }, corrections: [], steps: [] };
  result.codes = applyCorrections(result);
}

function showResult() {
  useLanguage(data.language, data.words);
  byId("intake").hidden = true;
  byId("report").hidden = false;
}

function askDownload() {
  const dialog = byId("question");
  const button = (wanted) => {
    const onclick = () => {
      dialog.close();
      download(wanted);
    };
    return element(
      "button",
      { id: `download-${wanted}`, onclick },
      say(`get_${wanted}`),
      element("small", say(`get_${wanted}_note`)),
    );
  };
  fill(
    dialog,
    dialogHeading(dialog, element("h2", say("download"))),
    element("div.downloads", Object.keys(DOWNLOADS).map(button)),
  ).showModal();
}

async function download(wanted) {
  const { name, codes } = result;
  const fileName = `${name}-${say(`file_${wanted}`)}.${DOWNLOADS[wanted]}`;
  const answer = await runWithProgress(result, wanted, codes);
  if (!answer) return;
  const link = element("a", { href: URL.createObjectURL(new Blob([bytesOf(answer.file)])), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (wanted === "codebook" && result.codes === codes) result.hasUnsavedCorrections = false;
}

byId("back").onclick = showResult;
addEventListener("popstate", () => result && showResult(), { capture: true });
// The server keeps nothing, so leaving the page loses the result.
addEventListener("beforeunload", (event) => (result || running) && event.preventDefault());

showIntake();
byId("limits").textContent = say("limits", { count: setup.mostReviews, megabytes: setup.mostBytes / 1e6 });
