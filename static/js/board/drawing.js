// The maze as it is drawn, and the drawings that Undo and Redo lead to. None waits for the server.
import { change, view } from "../link/view.js";
import { $, emit, pair } from "../page/dom.js";

const MAX_DRAWINGS = 1000;

/** What the board shows: { rows, cols, walls, entrance, exit }. It may be in mid-stroke. */
export let drawing = fromPage();
let drawings = [drawing];
let at = 0;

export const current = () => drawings[at];
export const indexOf = ([row, col], { cols } = drawing) => row * cols + col;

/** The drawing before (-1) or after (1) this one, if the tools on offer could make it. */
export function beside(direction) {
  const [other, now] = [drawings[at + direction], current()];
  const differ = (...parts) => parts.some((part) => String(other[part]) !== String(now[part]));
  const allows = (tool) => view.tools.includes(tool);
  return other && (differ("rows", "cols") ? allows("size") : !differ("entrance", "exit") || allows("ends")) && other;
}

export function travel(direction) {
  if (!beside(direction) || drawing !== current()) return;
  at += direction;
  send();
}

/** Make a drawing the current one. `more` is what else it changes in the link. */
export function keep(made, more) {
  if (encode(made) === encode(current()) && !more) return paint(current());
  add({ ...made, codes: [] });
  send(more);
}

function add(made) {
  drawings = [...drawings.slice(0, at + 1), made].slice(-MAX_DRAWINGS);
  at = drawings.length - 1;
}

function send(more) {
  const maze = current().codes.at(-1) ?? encode(current());
  current().codes.push(maze);
  paint(current());
  change({ maze, step: "", ...more }, { draws: true });
}

/** A maze as a link holds it: see docs/formats.md. A zlib stream need not compress. */
function encode({ rows, cols, walls, entrance, exit }) {
  const bytes = [rows, cols, ...entrance, ...exit];
  walls.forEach((wall, n) => (bytes[6 + (n >> 3)] |= wall << (7 - (n % 8))));
  let [sum, sums] = [1, 0];
  for (const byte of bytes) sums = (sums + (sum = (sum + byte) % 65521)) % 65521;
  const size = bytes.length;
  const stream = [0x78, 1, 1, size, size >> 8, ~size, ~size >> 8, ...bytes, sums >> 8, sums, sum >> 8, sum];
  return btoa(String.fromCharCode(...Uint8Array.from(stream))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromPage() {
  const [[rows, cols], entrance, exit] = ["size", "entrance", "exit"].map((name) => pair($("app").dataset[name]));
  const walls = new Uint8Array(rows * cols);
  for (const [, col, row, length] of $("walls").getAttribute("d").matchAll(/M(\d+) (\d+)h(\d+)/g)) {
    walls.fill(1, row * cols + Number(col), row * cols + Number(col) + Number(length));
  }
  return { rows, cols, walls, entrance, exit, codes: [view.link.get("maze")] };
}

/** Put a drawing on the board, without the marks of any run. */
export function paint(made) {
  const { rows, cols, walls } = made;
  const lines = (count, draw) => Array.from({ length: count }, (_, n) => draw(n));
  const runs = (row) => walls.subarray(row * cols, (row + 1) * cols).join("").matchAll(/1+/g);
  const d = lines(rows, (row) => Array.from(runs(row), ({ 0: run, index }) => `M${index} ${row}h${run.length}v1H${index}`));
  for (const sheet of document.querySelectorAll(".sheet")) {
    sheet.querySelector(".walls").setAttribute("d", d.flat().join(""));
    for (const end of ["entrance", "exit"]) {
      for (const [n, axis] of ["y", "x"].entries()) sheet.querySelector(`[id$=${end}]`).setAttribute(axis, made[end][n] + 0.5);
    }
    if (rows === drawing.rows && cols === drawing.cols) continue;
    for (const layer of sheet.querySelectorAll(".layer")) layer.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
    const rules = [...lines(rows + 1, (row) => `M0 ${row}h${cols}`), ...lines(cols + 1, (col) => `M${col} 0v${rows}`)];
    sheet.querySelector(".rules").setAttribute("d", rules.join(""));
    for (const [name, count] of [["row", rows], ["col", cols]]) {
      sheet.querySelector(`.${name}-numbers`).replaceChildren(...lines(count, (n) => Object.assign(document.createElement("i"), { textContent: n })));
    }
  }
  drawing = made;
  document.body.classList.toggle("inking", made !== current() || !made.codes.includes(new URLSearchParams($("app").dataset.link).get("maze")));
  emit("board:painted");
}

// Back and Forward move among the drawings too.
document.addEventListener("view:leaving", ({ detail }) => {
  const known = drawings.map((_, n) => n).filter((n) => drawings[n].codes.includes(view.link.get("maze")));
  if (!detail.travels || !known.length) return;
  at = known.reduce((best, n) => (Math.abs(n - at) < Math.abs(best - at) ? n : best));
  paint(current());
});

document.addEventListener("view:shown", ({ detail }) => {
  const stroke = drawing !== current() && drawing;
  if (!detail.shown) {
    // The rest of a change was refused, but its drawing is kept.
    if (!detail.draws && !current().codes.includes(view.link.get("maze"))) send();
    return;
  }
  const shown = fromPage();
  if (encode(shown) === encode(current())) current().codes = [...new Set([...current().codes, ...shown.codes])];
  // A program may have moved the ends to where it looks for them.
  else if (detail.draws) drawings[at] = shown;
  else add(shown);
  drawing = current();
  document.body.classList.remove("inking");
  if (stroke) paint(stroke);
  else emit("board:painted");
});
