"use strict";
const [form, report, button] = ["form", "#report", "button"].map((tag) => document.querySelector(tag));
const [reviews, file, by, column, sheet, save, message] =
  ["reviews", "file", "by", "column", "sheet", "save", "status"].map((id) => document.getElementById(id));

async function fetchReport() {
  const chosen = file.files[0];
  const body = chosen ?? new Blob([reviews.value]);
  if (!chosen && !reviews.value.trim()) throw new Error("Paste some reviews or choose a file first.");
  const most = Number(form.dataset.mostBytes);
  if (body.size > most) throw new Error(`This is over the limit of ${most / 1e6} MB. Use the command proscons summarize.`);
  const fields = { by: by.value, text_column: column.value, sheet: sheet.value };
  const query = new URLSearchParams(chosen ? { name: chosen.name, ...fields } : {});
  const response = await fetch(`report?${query}`, { method: "POST", body });
  if (response.ok) return response.text();
  const { detail } = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  // The readers' messages name the command's options.
  const labels = { text_column: "Text column", by: "Product column", sheet: "Sheet" };
  throw new Error(detail.replace(/pass (text_column|by|sheet)\b/, (_, name) => `fill in ${labels[name]}`));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = save.hidden = true;
  report.replaceChildren();
  message.className = "";
  message.textContent = "Reading…";
  try {
    const frame = Object.assign(document.createElement("iframe"), { title: "The report", sandbox: "allow-scripts" });
    frame.srcdoc = await fetchReport();
    report.append(frame);
    URL.revokeObjectURL(save.href);
    save.href = URL.createObjectURL(new Blob([frame.srcdoc], { type: "text/html" }));
    save.hidden = false;
    message.textContent = "The report is below.";
    form.querySelector(".actions").scrollIntoView();
  } catch (error) {
    message.className = "failed";
    message.textContent = error.message;
  }
  button.disabled = false;
});

reviews.addEventListener("input", () => { file.value = ""; });
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop" && !button.disabled) {
      file.files = event.dataTransfer.files;
      form.requestSubmit();
    }
  });
}
