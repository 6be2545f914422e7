// The link that the page shows, and the one queue through which it changes.
// Events: "view:leaving" before the first change, "view:shown" after each, "view:settled" at the end.
import { $, emit, pair, resetSelects, swap } from "../page/dom.js";
import * as history from "./history.js";
import { address, reloadIfUpgraded, report, request } from "./server.js";

const MAX_EDITS = 40;
const MAX_EDIT_CHARACTERS = 400000;
const queue = [];
const PROGRAM = ["program", "input", "grid", "wall", "position", "judge"];
/** What belongs to one lesson, run or program, and is left behind when another maze is opened. */
const PASSING = ["step", "mode", "answers", "ask", "lesson", "fault", "assignment", "name", "answer", ...PROGRAM, "log"];
/** A change to any of these is a new place in the history, and a new timeline. */
const SETTINGS = ["maze", "rule", "order", "solver", "exit", "versus", "solver2", "rule2", "order2", "mode", "ask", "lesson", "fault", "assignment", "name", ...PROGRAM, "log"];

export const view = { busy: false };

function read() {
  const data = $("app").dataset;
  view.link = new URLSearchParams(data.link);
  view.solved = view.link.has("step");
  view.mode = view.link.get("mode") ?? "";
  view.last = Number(data.last);
  view.stops = data.stops.split(" ").filter(Boolean).map(Number);
  [view.rows, view.cols] = pair(data.size);
  view.ends = { entrance: pair(data.entrance), exit: pair(data.exit) };
  view.tools = data.tools.split(" ");
  view.draws = view.tools.includes("walls") || view.tools.includes("ends");
  view.place = JSON.stringify([...SETTINGS.map((name) => view.link.get(name)), view.solved]);
}
read();
history.begin(view.link);

export const canUndo = () => Boolean(history.nextEdit(-1)) || queue.some((task) => task.edit);
export const canRedo = () => Boolean(history.nextEdit(1));

/** Record the step that the player has shown. */
export function setStep(step, lazily) {
  view.link.set("step", step);
  history.replace(view.link, { lazily });
}

/** Change parts of the link; an empty value removes its part. */
export function change(changes) {
  return enqueue({ run: () => load(changed(changes)) });
}

/** Show another maze. Undo brings back the drawing that it replaces. */
export const open = (changes) => change({ ...Object.fromEntries(PASSING.map((name) => [name, ""])), ...changes });

/** Go to a whole other link. Only the code's language is carried over. */
export function go(link) {
  if (view.link.has("code") && !link.has("code")) link.set("code", view.link.get("code"));
  return enqueue({ run: () => load(link) });
}

/** Send one edit, such as "wall 1,2 1,3". Edits that are waiting travel together, in order. */
export const edit = (line) => enqueue({ edit: line });
export const undo = () => enqueue({ run: () => travel(-1) });
export const redo = () => enqueue({ run: () => travel(1) });

/** Resolves once all that is queued has arrived. */
export async function settled() {
  if (view.busy) await enqueue({ run() {} });
}

function enqueue(task) {
  return new Promise((resolve) => {
    queue.push({ ...task, resolve });
    if (!view.busy) drain();
  });
}

async function drain() {
  view.busy = true;
  emit("view:leaving");
  while (queue.length) {
    const tasks = nextTasks();
    try {
      await (tasks[0].edit ? send(tasks.map((task) => task.edit)) : tasks[0].run());
    } catch (error) {
      Promise.reject(error).catch(report);
    }
    for (const task of queue.splice(0, tasks.length)) task.resolve();
  }
  view.busy = false;
  emit("view:settled");
  reloadIfUpgraded(view.link);
}

function nextTasks() {
  let size = 0;
  const fits = (task) => task.edit && (size += task.edit.length) < MAX_EDIT_CHARACTERS;
  const count = queue.findIndex((task, n) => n === MAX_EDITS || !fits(task));
  return queue.slice(0, count < 0 ? queue.length : Math.max(count, 1));
}

function changed(changes) {
  const link = new URLSearchParams(view.link);
  for (const [name, value] of Object.entries(changes)) {
    if (value === "") link.delete(name);
    else link.set(name, value);
  }
  if ("detail" in changes && view.solved) {
    // Steps are numbered differently at each level of detail, but events are not.
    link.set("step", 0);
    link.set("event", $("sentence").dataset.event);
  }
  return link;
}

async function load(link, adopt) {
  await show((await request(address("view", link))).body, adopt);
}

async function send(edits) {
  const form = new URLSearchParams(edits.map((line) => ["edit", line]));
  await show((await request(address("edit", view.link), { form })).body);
}

/** Put a view on the page. It becomes a new place, unless `adopt` moves to one that exists. */
async function show(html, adopt) {
  const before = view.place;
  await swap(html, $("app"), "outerMorph");
  resetSelects($("app"));
  read();
  await adopt?.();
  // Edits that travelled together are undone one at a time.
  const mazes = ($("app").dataset.mazes ?? "").split(" ").filter((maze, n, all) => maze !== all[n - 1]);
  for (const maze of mazes.slice(1, -1)) history.push({ ...Object.fromEntries(view.link), maze });
  (adopt || (view.place === before && mazes.length < 2) ? history.replace : history.push)(view.link);
  emit("view:shown");
}

async function travel(direction) {
  const place = history.nextEdit(direction);
  if (place) await load(place.link, () => history.moveTo(place));
}

history.onTravel((link, adopt) => {
  emit("view:travelling");
  enqueue({ run: () => load(link, adopt) });
});

addEventListener("beforeunload", (event) => {
  history.flush();
  if (queue.some((task) => task.edit)) event.preventDefault();
});

if (new URLSearchParams(location.search).has("build")) history.replace(view.link);
