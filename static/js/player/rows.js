// The call stack's rows come and go. A frame fills a row by its id, or leaves it empty.
import { $ } from "../page/dom.js";

const depth = (id) => Number(id.slice("row".length));

/** Give each row among `ids` an element to be swapped into, in its place. */
export function addRows(ids) {
  for (const id of ids) {
    if (!id.startsWith("row") || $(id)) continue;
    const lower = Array.from($("stack").children).find((row) => depth(row.id) < depth(id));
    $("stack").insertBefore(Object.assign(document.createElement("li"), { id }), lower ?? null);
  }
}

export function dropEmptyRows() {
  for (const row of $("stack")?.querySelectorAll("li:empty") ?? []) row.remove();
}
