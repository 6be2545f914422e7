// The files of the program in My code. The first starts it.
import { address, refuse, request } from "../link/server.js";
import { $, action, on } from "../page/dom.js";
import { stored } from "../page/stored.js";
import * as drafts from "./drafts.js";
import * as editor from "./editor.js";
import { oddities } from "./mending.js";

const CODE = /\.(py|c|cc|cpp|h|hpp|java)$/i;
let files = [];
let current = null;
let linked = null;

const fileOf = (name, text) => ({ name, text, isCode: !name || CODE.test(name) });
const stem = ({ name }) => name.replace(/^.*\/|\.\w+$/g, "");

/** What Run sends. */
export function fields() {
  const [main, ...others] = files;
  return {
    source: main.text,
    main: others.some((file) => file.isCode) ? main.name : "",
    files: others.flatMap((file) => [file.name, file.text]).join("\0"),
    input: $("stdin").value,
    arguments: $("arguments").value,
    language: $("program-language").value,
  };
}

export function openProject() {
  linked = JSON.parse($("editor").dataset.linked);
  const draft = drafts.toEdit(linked);
  const parts = draft.files.split("\0");
  files = [fileOf(draft.main, draft.source), ...parts.flatMap((name, at) => (at % 2 || !name ? [] : [fileOf(name, parts[at + 1])]))];
  [$("stdin").value, $("arguments").value, current] = [draft.input, draft.arguments, null];
  $("program-language").value = draft.language;
  $("stdin-box").open = Boolean(draft.input || draft.arguments);
  editor.openEditor($("editor"), () => ((current.text = editor.text()), keep()));
  show(files[0]);
}

/** From now on, the draft goes on from the program that was run. */
export function hasRun(sent) {
  linked = sent;
  keep();
}

export function goTo({ file, line }, focuses) {
  show(files.find(({ name }) => name === file) ?? files[0]);
  editor.goToLine(Number(line), focuses);
}

/** Replace the text of the first file. The old one goes on the shelf. */
export function setSource(text) {
  show(files[0]);
  replaceText(text);
}

function replaceText(text) {
  if (text !== current.text) drafts.shelve(current.text);
  editor.replace(text);
}

function show(file) {
  editor.show(file, current);
  current = file;
  $("file-tabs").replaceChildren(
    ...files.map((each) => {
      const tab = Object.assign(document.createElement("button"), { type: "button", textContent: each.name || $("editor").dataset.label });
      tab.setAttribute("aria-pressed", each === file);
      tab.onclick = () => (show(each), $("file-tabs").children[files.indexOf(each)].focus());
      return tab;
    }),
  );
  $("remove-file").hidden = file === files[0];
  $("start-here").hidden = file === files[0] || !file.isCode;
  refresh();
}

function keep() {
  drafts.keep(fields(), linked);
  refresh();
}

/** Only for the colours: the server tells the language. */
function colouring() {
  const { text } = files[0];
  const looks = /^\s*(def |print\()/m.test(text) || !/[;{]\s*$/m.test(text) ? "python" : /^\s*#\s*include|public:/m.test(text) ? "cpp" : "java";
  return ($("program-language").value || looks).replace(/^c$/, "cpp");
}

function refresh() {
  $("source").value = files[0].text;
  editor.highlight(current.isCode ? colouring() : "");
  $("oddities").hidden = !current.isCode || !oddities(current.text).length;
  const others = [...new Set([stored("draft"), ...drafts.earlier()])].filter((text) => text?.trim() && files.every((file) => file.text !== text));
  const label = (text) => `${text.trim().replace(/\s+/g, " ").slice(0, 32)}… (${text.length})`;
  $("earlier").replaceChildren($("earlier").options[0], ...others.map((text) => new Option(label(text), text)));
  $("earlier").hidden = !others.length;
}

function arrange(wanted, shown) {
  drafts.shelve(...files.filter((file) => !wanted.includes(file)).map((file) => file.text));
  files = wanted;
  show(shown);
  keep();
  $("file-menu").open = false;
}

/** The server reads them, as the command would. Resolves to whether there is code among them. */
export async function load(chosen) {
  const body = new FormData();
  const read = await Promise.all([...chosen].map((file) => file.slice(0, 1 + (50 << 20)).arrayBuffer().catch(() => null)));
  $("code-unreadable").hidden = read.every(Boolean);
  if (!read.every(Boolean)) return false;
  read.forEach((bytes, at) => body.append("file", new Blob([bytes]), chosen[at].name));
  const response = await request(address("project"), { method: "POST", body });
  if (!response.ok) return (refuse(await response.text()), false);
  const project = await response.json();
  Object.assign($("passed-over"), { textContent: project.notes.join(" "), hidden: !project.notes.length });
  const come = project.files.map((pair) => fileOf(...pair));
  const code = come.filter((file) => file.isCode);
  const newer = (file) => come.find(({ name }) => name === file.name);
  // Data, a newer version of a file, or a file that the program names, joins it. Other code replaces it.
  const belongs = (file) => files.some((old) => old.name === file.name || (old.isCode && new RegExp(`(import|from|include|new|extends|implements)\\W+${stem(file).replace(/\W/g, ".")}\\b`).test(old.text)));
  const kept = code.every(belongs) ? files.map((file) => newer(file) ?? file) : come.length > code.length ? [] : files.filter((file) => !file.isCode);
  const added = come.filter((file) => !kept.includes(file));
  if (!code.every(belongs)) $("program-language").value = project.language;
  if (come.length) arrange(code.every(belongs) ? [...kept, ...added] : [...added, ...kept], come[0]);
  return code.length > 0;
}

on("change", "#code-file", (input) => load(input.files).then(() => (input.value = "")));
on("change", "#earlier", ({ value }) => (replaceText(value), ($("earlier").selectedIndex = 0)));
on("input", "#stdin, #arguments, #program-language", keep);
on("keydown", "#new-file", (input, event) => event.key === "Enter" && (event.preventDefault(), input.nextElementSibling.click()));
action("starter", ({ dataset }) => {
  const given = JSON.parse(dataset.files).map((pair) => fileOf(...pair));
  if (given.length) arrange(given, given[0]);
  else setSource(JSON.parse(dataset.texts)[$("program-language").value || "python"]);
  editor.focus();
});
action("start-here", () => {
  files[0].name ||= `first${current.name.match(CODE)[0]}`;
  arrange([current, ...files.filter((file) => file !== current)], current);
});
action("remove-file", () => arrange(files.filter((file) => file !== current), files[0]));
action("add-file", () => {
  const name = $("new-file").value.trim() || $("new-file").placeholder;
  const file = files.find((each) => each.name === name) ?? fileOf(name, "");
  $("new-file").value = "";
  arrange([...new Set([...files, file])], file);
  editor.focus();
});
