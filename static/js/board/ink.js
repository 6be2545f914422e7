// Strokes that the server has not yet confirmed. They are drawn at once, over its last answer.
import { $, same } from "../page/dom.js";
import { pause } from "../player/player.js";
import { edit, view } from "../link/view.js";

const ENDS = ["exit", "entrance"];
const strokes = [];

export class Stroke {
  /** `kind` is the edit's verb: wall, floor, entrance, exit or clear. */
  constructor(kind) {
    this.kind = kind;
    this.cells = new Map();
    this.outline = kind === "clear" ? `M0 0h${view.cols}v${view.rows}H0` : "";
    this.path = document.createElementNS($("ink").namespaceURI, "path");
    this.path.classList.add(kind === "wall" || kind === "clear" ? kind : "floor");
    this.origin = ENDS.includes(kind) ? endCell(kind) : null;
    $("ink").append(this.path);
    strokes.push(this);
    pause();
    this.add([]);
  }

  /** Paint more cells or, for the entrance and the exit, move to the last of them. */
  add(cells) {
    if (this.origin && cells.length) {
      this.cells.clear();
      this.outline = "";
      cells = cells.slice(-1);
    }
    for (const cell of cells) {
      if (this.cells.has(String(cell)) || (!this.origin && endAt(cell))) continue;
      this.cells.set(String(cell), cell);
      this.outline += `M${cell[1]} ${cell[0]}h1v1h-1z`;
    }
    this.path.setAttribute("d", this.outline);
    draw();
  }

  async commit() {
    const changes = this.origin ? this.cells.size && !this.cells.has(String(this.origin)) : this.outline;
    if (changes) await edit([this.kind, ...this.cells.keys()].join(" "));
    this.remove();
  }

  remove() {
    strokes.splice(strokes.indexOf(this), 1);
    this.path.remove();
    draw();
  }
}

function endCell(end) {
  const moved = strokes.findLast((stroke) => stroke.kind === end && stroke.cells.size);
  return moved ? [...moved.cells.values()][0] : view.ends[end];
}

export const endsAt = (cell) => ENDS.filter((end) => same(endCell(end), cell));
export const endAt = (cell) => endsAt(cell)[0];

export function isWall(cell) {
  const latest = strokes.findLast((stroke) => stroke.kind === "clear" || stroke.cells.has(String(cell)));
  if (latest) return latest.kind === "wall";
  const point = Object.assign($("ground").createSVGPoint(), { x: cell[1] + 0.5, y: cell[0] + 0.5 });
  return $("walls").isPointInFill(point);
}

function draw() {
  document.body.classList.toggle("inking", strokes.length > 0);
  for (const end of ENDS) {
    const [row, col] = endCell(end);
    if (row < 0) continue;
    $(end).setAttribute("x", col + 0.5);
    $(end).setAttribute("y", row + 0.5);
  }
}

document.addEventListener("view:shown", draw);
