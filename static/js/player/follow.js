// A tree or a listing can be taller than its pane, so each pane follows what is running.
import { $ } from "../page/dom.js";

const MARGIN = 24;
/** Measuring forces a layout, so the code pane is asked only while it is known to scroll. */
let codeScrolls = false;

function follow(pane, node) {
  if (!node) return;
  const [inner, outer] = [node, pane].map((element) => element.getBoundingClientRect());
  const beyond = Math.max(0, inner.bottom + MARGIN - outer.bottom) + Math.min(0, inner.top - MARGIN - outer.top);
  if (beyond) pane.scrollTop += beyond;
}

function refresh() {
  follow($("pane"), $("pane")?.querySelector(".tree g.running"));
  if (codeScrolls) follow($("code"), $("code")?.querySelector("[aria-current]"));
}

function measure() {
  codeScrolls = $("code")?.scrollHeight > $("code")?.clientHeight;
  refresh();
}

document.addEventListener("player:changed", refresh);
document.addEventListener("view:shown", measure);
new ResizeObserver(measure).observe($("viewport"));
