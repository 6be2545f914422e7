// Collect results: a zip or result files may be dropped anywhere on the page.
import { $, on } from "../page/dom.js";
import { stored } from "../page/stored.js";

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  $("results-files").files = event.dataTransfer.files;
  $("collect").requestSubmit();
});
on("submit", "#collect", () => {
  $("known").value = stored("assignments") ?? "";
  $("sending").hidden = false;
});
addEventListener("pageshow", () => ($("sending").hidden = true));
