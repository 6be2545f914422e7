// The Open dialog: text or a file can be pasted, dropped or chosen, anywhere on the page.
import { openDialog } from "./dialogs.js";
import { $, on, resetSelects } from "./dom.js";
import { view } from "./view.js";

/** New input has its own symbols, so the old legend must not be sent with it. */
function reread() {
  $("preview").replaceChildren();
  htmx.trigger($("open-form"), "htmx:abort");
  const size = $("file").files[0]?.size ?? new Blob([$("pasted").value]).size;
  $("too-large").hidden = size <= Number($("too-large").dataset.limit);
  htmx.trigger($("open-form"), "reread");
}

async function receive(transfer) {
  const [file, text] = [transfer.files[0], transfer.getData("text/plain")];
  if (view.mode === "embed" || (!file && !text)) return;
  if (!$("open-form")?.closest("dialog").open) await openDialog("open");
  // A spreadsheet offers its cells both as text and as a picture, and a file may come with its name.
  const chosen = new DataTransfer();
  if (file && !text.trim().includes("\n")) chosen.items.add(file);
  else $("pasted").value = text;
  $("file").files = chosen.files;
  reread();
}

on("input", "#pasted", () => {
  $("file").value = "";
  reread();
});
on("change", "#file", reread);
on("input", "#legend", () => htmx.trigger($("open-form"), "refresh"));
on("htmx:before:request", "#open-form", (form, event) => {
  const empty = !$("file").files.length && !$("pasted").value.trim();
  if (empty || !$("too-large").hidden) event.preventDefault();
  else $("use-maze")?.setAttribute("disabled", "");
});
on("htmx:config:request", "#open-form", (form, { detail }) => {
  if ($("file").files.length) detail.ctx.request.body.delete("text");
});
on("htmx:after:swap", "#open-form", resetSelects);

document.addEventListener("paste", (event) => {
  const typing = event.target.matches?.("input, textarea");
  if (typing && event.clipboardData.types.includes("text/plain")) return;
  event.preventDefault();
  receive(event.clipboardData);
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer);
});
