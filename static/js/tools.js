// The editor's toolbar.
import { $, action, enable, on } from "./dom.js";
import { Stroke, endAt, isWall } from "./ink.js";
import { canRedo, canUndo, edit, redo, undo, view } from "./view.js";

export const tool = () => (view.mode ? "pan" : (document.body.dataset.tool ?? "wall"));

/** The stroke that the chosen tool begins at a cell. With `grab`, an end can be picked up. */
export function beginStroke(cell, grab) {
  const end = grab && endAt(cell);
  const stroke = new Stroke(tool() === "wall" ? end || (isWall(cell) ? "floor" : "wall") : tool());
  stroke.add([cell]);
  return stroke;
}

on("click", "button[data-tool]", (chosen) => {
  document.body.dataset.tool = chosen.dataset.tool;
  for (const button of chosen.parentElement.children) button.setAttribute("aria-pressed", button === chosen);
});
action("undo", undo);
action("redo", redo);
action("clear", () => new Stroke("clear").commit());

on("click", '[data-dialog="resize"]', () => {
  $("resize-form").rows.value = view.rows;
  $("resize-form").cols.value = view.cols;
});
on("submit", "#resize-form", (form, event) => {
  event.preventDefault();
  form.closest("dialog").close();
  edit(`resize ${form.rows.valueAsNumber},${form.cols.valueAsNumber}`);
});

function refresh() {
  enable($("undo"), canUndo());
  enable($("redo"), canRedo());
}
document.addEventListener("view:leaving", refresh);
document.addEventListener("view:settled", refresh);
refresh();
