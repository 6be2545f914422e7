// Pointing at a call, in the stack or in the tree, lights its cell on the board.
import { $, pair } from "../page/dom.js";

let pointer = null;

function light(element) {
  const call = element?.closest?.("[data-cell]");
  $("lamp").setAttribute("visibility", call ? "visible" : "hidden");
  if (!call) return;
  const [row, col] = pair(call.dataset.cell);
  $("lamp").setAttribute("x", col);
  $("lamp").setAttribute("y", row);
}

document.addEventListener("pointerover", (event) => light((pointer = event.target)));
document.addEventListener("focusin", (event) => light(event.target));
document.addEventListener("player:changed", () => {
  if (pointer && !pointer.isConnected) light((pointer = null));
  else if (pointer?.closest("[data-cell]")) light(pointer);
});
