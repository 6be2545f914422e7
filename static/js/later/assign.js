// The teacher's form: each change gives a new link and preview, and a reload keeps what was typed.
import "../link/server.js";
import { $, on, onHtmx } from "../page/dom.js";
import { stored, wasHereBefore } from "../page/stored.js";
import "./copy.js";

const kept = (value) => stored("assignment-form", value, "sessionStorage");
const typed = () => new URLSearchParams([...new FormData($("assign-form"))].filter(([, value]) => !(value instanceof File)));
const [search, fields] = (kept() ?? "").split(" ");
let restored = wasHereBefore && search === location.search && fields;

on("input", "#assign-form :not([type=file]), #network", (field) => {
  restored = null;
  // An answer to older text must not be laid over what has been typed since.
  htmx.trigger($("assignment"), "htmx:abort");
  htmx.trigger($("assignment"), field.matches("select, [type]") ? "refresh" : "typed");
});
on("submit", "#assign-form", (form, event) => event.preventDefault());

onHtmx("config:request", ({ sourceElement, request }) => {
  if (sourceElement !== $("assignment")) return;
  if (restored) request.body = new URLSearchParams(restored);
  for (const name of ["file", "starter_files"]) request.body.delete(name);
});
onHtmx("before:swap", ({ sourceElement }) => restored && sourceElement.replaceChildren());
onHtmx("after:swap", () => {
  // A textbook fills these in, whatever they showed before.
  for (const box of document.querySelectorAll('[name="require"]')) box.checked = box.defaultChecked;
  if (document.activeElement !== $("field-order")) $("field-order").value = $("field-order").defaultValue;
  restored = null;
  if ($("outcome").dataset.address) history.replaceState(null, "", $("outcome").dataset.address);
});
// Collect results needs the assignment, which a short result link names only by its key.
function remember() {
  const { known } = $("outcome").dataset;
  const earlier = (stored("assignments") ?? "").split(" ");
  if (known) stored("assignments", [...new Set([known, ...earlier])].slice(0, 20).join(" "));
}
addEventListener("pagehide", remember);
on("click", "#outcome", remember);
on("copy", "#outcome", remember);
addEventListener("pagehide", () => kept(`${location.search} ${restored || typed()}`));

htmx.process($("assignment"));
htmx.trigger($("assignment"), "refresh");
