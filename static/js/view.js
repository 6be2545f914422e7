// The link that the page shows, and the one queue through which it changes.
// Events: "view:leaving" before the first change, "view:shown" after each, "view:settled" at the end.
import { $, emit, pair, resetSelects, swap } from "./dom.js";
import * as history from "./history.js";
import { address, reloadIfUpgraded, report, request } from "./server.js";

const MAX_EDITS = 40;
const MAX_EDIT_CHARACTERS = 400000;
const MAX_UNDO = 200;
const queue = [];
const undone = [];
const done = [];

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
}
read();

export const canUndo = () => done.length > 0 || queue.some((task) => task.edit);
export const canRedo = () => undone.length > 0;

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
export function open(changes) {
  return enqueue({
    async run() {
      const before = view.link.get("maze");
      await load(changed({ step: "", mode: "", answers: "", lesson: "", ...changes }));
      remember([before, view.link.get("maze")]);
    },
  });
}

/** Send one edit, such as "wall 1,2 1,3". Edits that are waiting travel together, in order. */
export const edit = (line) => enqueue({ edit: line });
export const undo = () => enqueue({ run: () => travel(done, undone) });
export const redo = () => enqueue({ run: () => travel(undone, done) });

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

async function load(link, fromHistory = false) {
  await show((await request(address("view", link))).body, fromHistory);
}

async function send(edits) {
  const form = new URLSearchParams(edits.map((line) => ["edit", line]));
  await show((await request(address("edit", view.link), { form })).body);
  remember($("app").dataset.mazes.split(" "));
}

async function show(html, fromHistory) {
  const place = () => ["maze", "rule", "order", "mode", "lesson"].map((name) => view.link.get(name)) + view.solved;
  const before = place();
  await swap(html, $("app"), "outerMorph");
  resetSelects($("app"));
  read();
  if (!fromHistory) (place() === before ? history.replace : history.push)(view.link);
  emit("view:shown");
}

function remember(mazes) {
  const before = mazes.filter((maze, n) => n + 1 < mazes.length && maze !== mazes[n + 1]);
  if (before.length) undone.length = 0;
  done.push(...before);
  done.splice(0, done.length - MAX_UNDO);
}

async function travel(from, to) {
  if (!from.length) return;
  const current = view.link.get("maze");
  await load(changed({ maze: from.at(-1), step: "" }));
  from.pop();
  to.push(current);
}

addEventListener("popstate", () => {
  const link = new URLSearchParams(location.search);
  enqueue({
    async run() {
      await load(link, true);
      history.replace(view.link);
    },
  });
});

addEventListener("beforeunload", (event) => {
  history.flush();
  if (queue.some((task) => task.edit)) event.preventDefault();
});

if (new URLSearchParams(location.search).has("build")) history.replace(view.link);
