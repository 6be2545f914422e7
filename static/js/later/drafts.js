// The draft in My code, and a shelf of those that it replaced. docs/formats.md specifies both.
import { view } from "../link/view.js";
import { stored } from "../page/stored.js";

const MAX_EARLIER = 20;
let known = null;

const assignment = () => (view.link.has("assignment") ? `${view.link.get("assignment").slice(-12)} ${view.link.get("name")}` : "");

/** What to edit beside the program `linked`: the draft, if that began from it, or if there is none. */
export function toEdit(linked) {
  const continues = !linked || stored("draft-of") === linked;
  return (known = (continues && stored("draft")) || linked);
}

export function keep(text, linked) {
  // Whatever this editor did not show or write is the work of another page, or of another tab.
  if (stored("draft") !== known) shelve(stored("draft"));
  stored("draft", (known = text));
  stored("draft-of", linked);
  stored("draft-for", `${assignment()} ${view.link.get("program") ?? ""}`);
}

/** The draft, if it was written in this assignment and has not been run since. */
export function unrun() {
  const mine = stored("draft-for")?.startsWith(`${assignment()} `);
  const isNewer = !view.link.has("program") || stored("draft-for")?.endsWith(` ${view.link.get("program")}`);
  return mine && isNewer ? { source: stored("draft") ?? "", input: stored("draft-input") ?? "" } : {};
}

export function earlier() {
  try {
    return JSON.parse(stored("earlier-drafts")).filter((text) => typeof text === "string");
  } catch {
    return [];
  }
}

export function shelve(text) {
  if (text?.trim()) stored("earlier-drafts", JSON.stringify([...new Set([text, ...earlier()])].slice(0, MAX_EARLIER)));
}
