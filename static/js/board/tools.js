// The editor's toolbar.
import { $, action, enable, on } from "../page/dom.js";
import { Stroke, endAt, isWall } from "./ink.js";
import { canRedo, canUndo, edit, redo, undo, view } from "../link/view.js";

let chosen = "wall";

/** The tool in hand: the chosen one, if this view offers it. */
export function tool() {
  if (!view.draws) return "pan";
  const walls = view.tools.includes("walls");
  const offered = chosen === "pan" || (chosen === "wall" ? walls : view.tools.includes("ends"));
  return offered ? chosen : walls ? "wall" : "exit";
}

/** The stroke that the tool begins at a cell. With `grab`, an end can be picked up. */
export function beginStroke(cell, grab) {
  const end = grab && view.tools.includes("ends") && endAt(cell);
  const stroke = new Stroke(tool() === "wall" ? end || (isWall(cell) ? "floor" : "wall") : tool());
  stroke.add([cell]);
  return stroke;
}

on("click", "button[data-tool]", (button) => {
  chosen = button.dataset.tool;
  refresh();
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
  document.body.dataset.tool = tool();
  if (!view.draws) return;
  for (const button of $("edit-menu").querySelectorAll("[data-tool]")) {
    button.setAttribute("aria-pressed", button.dataset.tool === tool());
  }
  $("edit-menu").querySelector("summary use").setAttribute("href", `#i-${tool()}`);
  enable($("undo"), canUndo());
  enable($("redo"), canRedo());
}
document.addEventListener("view:leaving", refresh);
document.addEventListener("view:settled", refresh);
refresh();
