// Answering a practice question. The server marks the answer; a right one plays on by itself.
import { $, announce, pair, same } from "../page/dom.js";
import { play } from "../player/player.js";
import { change, view } from "../link/view.js";

const OFFSETS = { R: [0, 1], D: [1, 0], L: [0, -1], U: [-1, 0] };

export async function answer(direction) {
  if (view.busy || !("asking" in $("sentence").dataset)) return;
  await change({ answers: (view.link.get("answers") ?? "") + direction });
  const verdict = document.querySelector("#coach .verdict.right");
  if (verdict) {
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
