// Talking to the server, and telling the user how it goes.

const setup = JSON.parse(byId("setup").textContent);

/** What went wrong, in words for the user. */
class Refusal extends Error {}

/** The server's cause, and then the page's own remedy, if it has one for the setting that the server names. */
function worded({ cause, remedy, parameters }) {
  if (parameters.includes("max_batch")) return say("too_many", { count: setup.mostReviews });
  const own =
    parameters.map((name) => words[`remedy_${name}`]).find(Boolean) ?? (parameters.length ? say("remedy_file") : "");
  return `${cause}${remedy ? `; ${remedy}` : ""}. ${own}`;
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const parts = piece.value.split("\n");
    parts[0] = begun + parts[0];
    begun = parts.pop();
    yield* parts;
  }
}

/** Sends the files and the choices as server/orders.py reads them, and gives the result. */
async function ask(route, { files, choices }, signal, onProgress = () => {}) {
  const listed = files.map(({ name, content }) => ({ name, size: content.size }));
  const body = new Blob([JSON.stringify({ ...choices, files: listed }), "\n", ...files.map(({ content }) => content)]);
  const tooLarge = new Refusal(say("too_large", { megabytes: setup.mostBytes / 1e6 }));
  if (body.size > setup.mostBytes) throw tooLarge;
  try {
    const response = await fetch(`page/${route}`, { method: "POST", body, signal });
    if (response.status === 413) throw tooLarge;
    for await (const line of response.ok ? linesOf(response) : []) {
      const news = JSON.parse(line);
      if (news.error) throw new Refusal(worded(news.error));
      if (news.result) return news.result;
      onProgress(news);
    }
  } catch (error) {
    if (error instanceof Refusal || signal.aborted) throw error;
  }
  throw new Refusal(say("no_answer"));
}

/** It stays at the foot of the window, wherever the page is scrolled to. */
function tell(text, isFailure = true) {
  const box = byId("message");
  box.hidden = !text;
  box.classList.toggle("failed", isFailure);
  fill(box, element("span", text), element("button", { onclick: () => tell("") }, say("close")));
}

// The run in progress, if any. Closing its request stops the server's work too.
let running = null;

/** Runs with a progress bar and a button to cancel. Gives null if it was cancelled or failed. */
async function runWithProgress(job, wanted, corrections = []) {
  running?.abort();
  const controller = (running = new AbortController());
  const [label, meter] = [element("span", say("stage_sending")), element("progress", { max: job.count })];
  const cancel = element("button", { id: "cancel", onclick: () => controller.abort() }, say("cancel"));
  fill(byId("progress"), element("div", label, meter), cancel).hidden = false;
  tell("");
  function show({ stage, reviews }) {
    label.textContent = say(`stage_${stage}`, { count: Math.min(reviews, job.count), total: job.count });
    if (stage === "reading") meter.value = reviews;
    else meter.removeAttribute("value");
  }
  try {
    return await ask(
      "run",
      { files: job.files, choices: { ...job.choices, wanted, corrections } },
      controller.signal,
      show,
    );
  } catch (error) {
    if (!controller.signal.aborted) tell(error.message);
    return null;
  } finally {
    if (running === controller) {
      running = null;
      byId("progress").hidden = true;
    }
  }
}
