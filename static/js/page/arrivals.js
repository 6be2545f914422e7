// What calls for a script in later/: a paste, a drop, a lesson's task, a question.
import { address, later } from "../link/server.js";
import { change, view } from "../link/view.js";
import { $, on } from "./dom.js";

async function receive(transfer) {
  // A transfer can be read only while its event lasts.
  const [file, text] = [transfer.files[0], transfer.getData("text/plain")];
  const script = $("my-code-dialog").open ? "my-code" : "opening";
  if (view.mode !== "embed" && (file || text)) (await later(script)).receive(file, text);
}

document.addEventListener("paste", (event) => {
  const typing = event.target.closest?.("input, textarea, [contenteditable]");
  if (event.defaultPrevented || (typing && event.clipboardData.types.includes("text/plain"))) return;
  event.preventDefault();
  receive(event.clipboardData);
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  receive(event.dataTransfer);
});

on("submit", "#task", async (form, event) => {
  event.preventDefault();
  (await later("lesson")).check(form);
});
on("submit", "#start-form, #line-form", (form, event) => {
  event.preventDefault();
  const given = Object.fromEntries(new FormData(form));
  change(form.id === "start-form" ? { ...given, mode: "practice" } : given).then(() => $("coach")?.focus());
});
on("change", "#task-answer", ({ value }) => view.link.has("assignment") && change({ answer: value }));
on("click", "#assign", (link) => (link.href = address("assign", view.link)));
on("click", "[data-shows]", async ({ dataset }) => (await later("practice")).point($(dataset.shows)));
document.addEventListener("view:shown", async () => {
  const done = document.querySelector("#lesson [data-done]")?.dataset.done;
  if (done) (await later("ticks")).tick(done);
});
on("click", "#check-again", async () => (await later("running")).check());
on("change", "[data-correct]", async (select) => (await later("running")).correct(select));
on("click", "[data-answer]", async (button) => (await later("practice")).answer(button.dataset.answer));
