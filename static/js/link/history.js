// The one history, through which Undo, Redo, Back and Forward all move.
//
// `places` is the whole of it. The browser holds entries for some of them, each named in its state:
// it keeps only so many, and Safari throws past 100 changes in 30 seconds, so quick changes are
// written late and share an entry.
import { address } from "./server.js";

const MAX_PLACES = 1000;
const MAX_ENTRIES = 40;
const [BURST, BURST_MS, LATE_MS] = [60, 30000, 1000];
/** Each write costs Chromium a few frames, so during play they are rare. */
const LAZY_MS = 5000;
const session = Math.random();
let places = [];
let at = -1;
/** The browser's entries in order, each as the place that it shows; and the one it is at. */
let entries = [];
let entry = 0;
let wantsEntry = false;
let writes = [];
let timer = null;
let due = 0;
let arrive = null;

/** Start anew, from a place that the browser is already at. */
export function begin(link) {
  places = [{ link: new URLSearchParams(link), id: Math.random() }];
  [at, entries, entry, wantsEntry] = [0, [places[0]], 0, false];
  history.replaceState({ session, id: places[0].id }, "");
}

/** Add a place after this one, in the place of any that Redo or Forward would have reached. */
export function push(link) {
  if (timer && !wantsEntry && hasRoom()) flush();
  places = [...places.slice(0, at + 1), { link: new URLSearchParams(link), id: Math.random() }].slice(-MAX_PLACES);
  at = places.length - 1;
  wantsEntry = true;
  write(false);
}

export function replace(link, { lazily = false } = {}) {
  places[at].link = new URLSearchParams(link);
  write(lazily);
}

/** The nearest place with another maze, before (-1) or after (1) this one. */
export function nextEdit(direction) {
  const maze = places[at].link.get("maze");
  for (let n = at + direction; places[n]; n += direction) if (places[n].link.get("maze") !== maze) return places[n];
}

/** Go to a place, and take the browser to its entry, or to the nearest one. */
export async function moveTo(place) {
  if (timer && hasRoom()) flush();
  const backwards = places.indexOf(place) < at;
  at = places.indexOf(place);
  const ranks = entries.map((each) => places.indexOf(each));
  const found = backwards ? ranks.findLastIndex((rank) => rank <= at) : ranks.findIndex((rank) => rank >= at);
  const nearest = found >= 0 ? found : backwards ? 0 : entries.length - 1;
  if (nearest !== entry && !wantsEntry) {
    clearTimeout(timer);
    timer = null;
    await new Promise((resolve) => {
      arrive = resolve;
      history.go(nearest - entry);
      setTimeout(resolve, 1500);
    });
    arrive = null;
  }
}

export function flush() {
  clearTimeout(timer);
  timer = null;
  const place = places[at];
  history[wantsEntry ? "pushState" : "replaceState"]({ session, id: place.id }, "", address("", place.link));
  writes.push(performance.now());
  if (wantsEntry) entries = [...entries.slice(0, entry + 1), place].slice(-MAX_ENTRIES);
  entry = wantsEntry ? entries.length - 1 : entry;
  entries[entry] = place;
  wantsEntry = false;
}

/** Call `show` with the link of each entry that Back or Forward reaches, and a way to adopt it. */
export function onTravel(show) {
  addEventListener("popstate", ({ state }) => {
    const reached = state?.session === session ? entries.findIndex(({ id }) => id === state.id) : -1;
    if (reached >= 0) entry = reached;
    if (arrive) return arrive();
    // What was waiting belongs to the entry that has just been left.
    clearTimeout(timer);
    [timer, wantsEntry] = [null, false];
    const place = state?.session === session && places.find(({ id }) => id === state.id);
    const link = place ? place.link : new URLSearchParams(location.search);
    if (place && reached < 0) [entries, entry] = [[place], 0];
    show(link, () => (places.includes(place) ? (at = places.indexOf(place)) : begin(link)));
  });
}

function hasRoom() {
  writes = writes.filter((time) => performance.now() - time < BURST_MS);
  return writes.length < BURST;
}

function write(lazily) {
  if (!lazily && hasRoom()) return flush();
  const wait = lazily ? LAZY_MS : LATE_MS;
  if (timer && due <= performance.now() + wait) return;
  clearTimeout(timer);
  [timer, due] = [setTimeout(flush, wait), performance.now() + wait];
}
