// The address bar. Browsers limit how often it may change, so quick steps are written late.
import { address } from "./server.js";

const BURST = 30;
const BURST_MS = 15000;
let recent = [];
let waiting = null;
let timer = null;

export function push(link) {
  flush();
  history.pushState(null, "", address("", link));
}

/** Rewrite the current entry: at once if that is allowed, and within a second if not. */
export function replace(link, { lazily = false } = {}) {
  waiting = link;
  recent = recent.filter((time) => performance.now() - time < BURST_MS);
  if (!lazily && recent.length < BURST) flush();
  else timer ??= setTimeout(flush, lazily ? 1000 : 400);
}

export function flush() {
  if (waiting) {
    history.replaceState(null, "", address("", waiting));
    recent.push(performance.now());
  }
  forget();
}

function forget() {
  clearTimeout(timer);
  waiting = timer = null;
}

// What was waiting belongs to the entry that Back has just left.
addEventListener("popstate", forget);
