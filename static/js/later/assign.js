// The teacher's form: each change gives a new link and preview, and the address keeps the draft.
import { $, on } from "../page/dom.js";
import "./copy.js";

let timer;
let latest = 0;

async function refresh() {
  const mine = ++latest;
  const form = new FormData($("assign-form"));
  form.delete("file");
  form.set("address", new URL(".", location));
  form.set("network", $("network")?.value ?? "");
  const slow = setTimeout(() => ($("offline").hidden = false), 2000);
  const response = await fetch($("assignment").dataset.preview, { method: "POST", body: form }).catch(() => null);
  const text = response?.ok && (await response.text().catch(() => null));
  clearTimeout(slow);
  // An answer to older text must not be laid over what has been typed since.
  if (mine !== latest) return;
  $("offline").hidden = Boolean(text);
  if (!text) return soon(1500);
  await htmx.swap({ text, target: $("assignment"), swap: "innerMorph", sourceElement: document.body });
  if ($("outcome").dataset.address) history.replaceState(null, "", $("outcome").dataset.address);
}

function soon(milliseconds) {
  latest++;
  clearTimeout(timer);
  timer = setTimeout(refresh, milliseconds);
}

on("input", "#assign-form input, #assign-form textarea, select", (field) => field.id !== "lesson-file" && soon(field.matches("select, [type]") ? 0 : 500));
on("change", "#lesson-file", ({ form }) => form.submit());
on("submit", "#assign-form", (form, event) => event.preventDefault());
refresh();
