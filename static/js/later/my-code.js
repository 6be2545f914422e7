// The My code dialog.
import { view } from "../link/view.js";
import { $, on } from "../page/dom.js";
import { stored } from "../page/stored.js";
import { goToLine, load, openEditor, paste, setSource } from "./editor.js";

function showTab(name) {
  for (const button of document.querySelectorAll("[data-tab]")) {
    button.setAttribute("aria-pressed", button.dataset.tab === name);
    $(`${button.dataset.tab}-tab`).hidden = button.dataset.tab !== name;
  }
}

/** A program from the Open dialog. */
export function runText(text) {
  setSource(text);
  $("run-code").click();
}

/** Something pasted or dropped beside the fields. */
export async function receive(file, text) {
  if ($("python-tab").hidden) $("log-text").value += file ? await file.slice(0, 1 + Number($("log-text").dataset.limit)).text().catch(() => "") : text;
  else if (file) load(file);
  else paste(text);
}

document.addEventListener("dialog:loaded", () => {
  if (!$("my-code-dialog").open || !$("editor") || $("editor").shadowRoot) return;
  openEditor();
  $("log-text").value = stored("log", undefined, "sessionStorage") ?? "";
  showTab(view.link.has("log") ? "other" : "python");
});
on("click", "[data-tab]", (button) => showTab(button.dataset.tab));
on("input", "#log-text", ({ value }) => stored("log", value, "sessionStorage"));
on("htmx:after:swap", "#python-tab", (form) => {
  const error = form.querySelector("[data-line]");
  if (error) goToLine(Number(error.dataset.line));
});
