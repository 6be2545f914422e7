// The My code dialog.
import { address } from "../link/server.js";
import { go, view } from "../link/view.js";
import { $, action, enable, on } from "../page/dom.js";
import { stored } from "../page/stored.js";
import { play } from "../player/player.js";
import { goToLine, load, openEditor, setSource, source } from "./editor.js";
import { ask, check, sandboxIsReady } from "./running.js";

let running = false;

async function run(then = play) {
  if (running) return;
  running = true;
  for (const button of [$("run-code"), $("check-code")]) enable(button, false);
  const form = new FormData();
  form.set("source", source());
  form.set("input", $("stdin").value);
  const status = $("code-status");
  const link = (await sandboxIsReady(status)) && (await ask(status, address("run", view.link), { form }));
  running = false;
  for (const button of [$("run-code"), $("check-code")]) enable(button, true);
  if (!link) return status.querySelector("[data-line]") && goToLine(Number(status.querySelector("[data-line]").dataset.line));
  $("my-code-dialog").close();
  await go(link);
  scrollTo(0, 0);
  then();
}

function showTab(name) {
  for (const button of document.querySelectorAll("[data-tab]")) {
    button.setAttribute("aria-pressed", button.dataset.tab === name);
    $(`${button.dataset.tab}-tab`).hidden = button.dataset.tab !== name;
  }
}

/** A program from the Open dialog. */
export function runText(text) {
  setSource(text);
  run();
}

/** Something pasted or dropped beside the fields. */
export async function receive(file, text) {
  if ($("python-tab").hidden) $("log-text").value = file ? await file.slice(0, 1 + Number($("log-text").dataset.limit)).text().catch(() => "") : text;
  else if (file) load(file);
  else setSource(text);
}

document.addEventListener("dialog:loaded", () => {
  if (!$("my-code-dialog").open || !$("editor") || $("editor").shadowRoot) return;
  openEditor(run);
  $("log-text").value = stored("log", undefined, "sessionStorage") ?? "";
  showTab(view.link.has("log") ? "other" : "python");
});
action("run-code", () => run());
action("check-code", () => run(check));
on("click", "[data-tab]", (button) => showTab(button.dataset.tab));
on("submit", "#other-tab", async (form, event) => {
  event.preventDefault();
  stored("log", $("log-text").value, "sessionStorage");
  const link = await ask($("log-status"), address("log", view.link), { form: new FormData(form) });
  if (!link) return;
  $("my-code-dialog").close();
  await go(link);
  play();
});
