// Answering a practice question. The server marks the answer; a right move plays on by itself.
import { $, announce, pair, same } from "../page/dom.js";
import { play } from "../player/player.js";
import { change, view } from "../link/view.js";

const OFFSETS = { R: [0, 1], D: [1, 0], L: [0, -1], U: [-1, 0] };

export async function answer(key) {
  if (view.busy || !$(`answer-${key}`)) return;
  await change({ answers: (view.link.get("answers") ?? "") + key });
  const verdict = document.querySelector("#coach .verdict.right");
  // An answer about the recursion comes with something to read, so only a move plays on.
  if (verdict && key in OFFSETS && $("continue")) {
    announce(verdict.textContent);
    play();
  }
}

export function answerAt([row, col]) {
  if (!("asking" in $("sentence").dataset)) return;
  const [mouseRow, mouseCol] = pair($("sentence").dataset.mouse);
  const direction = Object.keys(OFFSETS).find((way) => same(OFFSETS[way], [row - mouseRow, col - mouseCol]));
  if (direction) answer(direction);
}

/** Draw the eye to the pane in which an answer can be seen. */
export function point(pane) {
  pane.scrollIntoView({ block: "nearest" });
  pane.classList.add("pointed");
  setTimeout(() => pane.classList.remove("pointed"), 1500);
}
