// Which lessons have been done, in this browser.
import { stored } from "../page/stored.js";

const done = () => (stored("lessons") ?? "").split("\n").filter(Boolean);

export const tick = (name) => stored("lessons", [...new Set([...done(), name])].join("\n"));

function show() {
  for (const link of document.querySelectorAll("[data-lesson]")) {
    link.querySelector(".tick").hidden = !done().includes(link.dataset.lesson);
  }
}

document.addEventListener("dialog:loaded", show);
addEventListener("pageshow", show);
show();
