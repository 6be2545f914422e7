// The draft in My code, and a shelf of the texts that it replaced. docs/formats.md specifies both.
// A draft is the fields that Run sends: `source`, and the rest.
import { view } from "../link/view.js";
import { stored } from "../page/stored.js";

const MAX_EARLIER = 40;
let known = null;

const assignment = () => (view.link.has("assignment") ? `${view.link.get("assignment").slice(-12)} ${view.link.get("name")}` : "");
const textOf = (draft) => (draft.source ?? "") + (draft.files ?? "");

function parsed(name) {
  try {
    return JSON.parse(stored(name));
  } catch {
    return null;
  }
}

function draft() {
  return { main: "", files: "", arguments: "", language: "", ...parsed("draft-rest"), source: stored("draft") ?? "", input: stored("draft-input") ?? "" };
}

/** What to edit beside the program `linked`: the draft, if that began from it, or if there is none. */
export function toEdit(linked) {
  const continues = textOf(draft()) && (!linked.source || stored("draft-of") === textOf(linked));
  const chosen = continues ? draft() : linked;
  known = textOf(chosen);
  return chosen;
}

export function keep({ source, input, ...rest }, linked) {
  // Whatever this editor did not show or write is the work of another page, or of another tab.
  if (textOf(draft()) !== known) shelve(...draft().files.split("\0").filter((_, at) => at % 2), draft().source);
  stored("draft", source);
  stored("draft-input", input);
  stored("draft-rest", JSON.stringify(rest));
  stored("draft-of", textOf(linked));
  stored("draft-for", `${assignment()} ${view.link.get("program") ?? ""}`);
  known = source + rest.files;
}

/** The draft, if it was written in this assignment and has not been run since. */
export function unrun() {
  const mine = stored("draft-for")?.startsWith(`${assignment()} `);
  const isNewer = !view.link.has("program") || stored("draft-for")?.endsWith(` ${view.link.get("program")}`);
  return mine && isNewer ? draft() : {};
}

export function earlier() {
  const texts = parsed("earlier-drafts");
  return Array.isArray(texts) ? texts.filter((text) => typeof text === "string") : [];
}

export function shelve(...texts) {
  const worth = texts.reverse().filter((text) => text?.trim());
  if (worth.length) stored("earlier-drafts", JSON.stringify([...new Set([...worth, ...earlier()])].slice(0, MAX_EARLIER)));
}
