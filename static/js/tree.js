// A tree can be taller than its pane, so the pane follows the running call.
import { $ } from "./dom.js";

const MARGIN = 24;

function follow() {
  const node = $("pane")?.querySelector("g.running");
  if (!node) return;
  const [call, pane] = [node, $("pane")].map((element) => element.getBoundingClientRect());
  const beyond = Math.max(0, call.bottom + MARGIN - pane.bottom) + Math.min(0, call.top - MARGIN - pane.top);
  if (beyond) $("pane").scrollTop += beyond;
}

document.addEventListener("player:changed", follow);
follow();
