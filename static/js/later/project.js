// The files of the program in My code. The first file is the main one, where the program starts.
import { address, refuse, request } from "../link/server.js";
import { $, action, on } from "../page/dom.js";
import * as drafts from "./drafts.js";
import { dropMessages, editorChanged, linkedProgram } from "./edited.js";
import * as editor from "./editor.js";
import { colouring, isInAnotherLanguage } from "./languages.js";
import { oddities } from "./mending.js";

const CODE = /\.(py|c|cc|cpp|h|hpp|java)$/i;
let files = [];
/** The files that an exercise provides. They are read-only, and the server adds them to each run. */
let given = [];
let current = null;
let linked = null;
/** What each option of the menu of earlier drafts brings back: a whole program, or one text. */
let earlier = [];

const fileOf = (name, text) => ({ name, text, isCode: !name || CODE.test(name) });
const stem = ({ name }) => name.replace(/^.*\/|\.\w+$/g, "");

/** The form fields that Run sends. */
export function fields() {
  const [main, ...others] = files;
  return {
    source: main.text,
    main: [...others, ...given].some((file) => file.isCode) ? main.name : "",
    files: others.flatMap((file) => [file.name, file.text]).join("\0"),
    input: $("stdin").value,
    arguments: $("arguments").value,
    language: $("program-language").value,
  };
}

function filesOf(program) {
  const parts = program.files.split("\0");
  return [fileOf(program.main, program.source), ...parts.flatMap((name, at) => (at % 2 || !name ? [] : [fileOf(name, parts[at + 1])]))];
}

export function openProject() {
  linked = JSON.parse($("editor").dataset.linked);
  editor.openEditor($("editor"), edited);
  current = null;
  const { dataset } = $("editor");
  given = JSON.parse(dataset.given ?? "[]").map((pair) => ({ ...fileOf(...pair), isGiven: true }));
  fill(drafts.toEdit(linked, dataset.given && starterProgram()));
  editorChanged(fields);
}

function starterProgram() {
  const { dataset } = $("starter");
  const [[main, source] = [$("editor").dataset.file, JSON.parse(dataset.texts)[linked.runs_as]], ...others] = JSON.parse(dataset.files);
  return { ...linked, main, source, files: others.flat().join("\0") };
}

function fill(program, itsFiles = filesOf(program)) {
  files = itsFiles;
  $("stdin").value = program.input;
  $("arguments").value = program.arguments;
  $("program-language").value = program.language;
  $("stdin-box").open = Boolean(program.input || program.arguments);
  show(files[0]);
}

/** Put another program in the editor. The whole old program is added to the earlier drafts. */
export function replaceProgram(given, itsFiles, old = fields()) {
  const isShelved = drafts.shelveProgram(old);
  fill({ ...drafts.EMPTY, ...given }, itsFiles);
  drafts.isNewProgram(true);
  keep();
  $("passed-over").hidden = true;
  $("shelved").hidden = !isShelved;
}

/** Save an edit. If code in another language replaced the whole first file, treat it as a new program. */
function edited(replacedText) {
  current.text = editor.text();
  if (replacedText?.trim()) current.replacedText = replacedText;
  if (replacedText === null || current !== files[0] || !isInAnotherLanguage(fields())) return keep();
  const old = { ...fields(), source: current.replacedText ?? "" };
  replaceProgram({}, [Object.assign(current, { name: "", replacedText: "" })], old);
}

/** Record that the program `sent` was run. Later edits are compared with that program. */
export function hasRun(sent) {
  linked = linkedProgram() ?? sent;
  drafts.isNewProgram(false);
  // An assignment puts its own maze file into the program.
  if (drafts.isSame(fields(), sent) && drafts.differs(sent, linked)) {
    drafts.shelveTexts(...files.map(({ text }) => text).filter((text) => filesOf(linked).every((file) => file.text !== text)));
    fill(linked);
  }
  keep();
}

/** Update the input and the arguments, because they can also be typed in "How we check it". */
export function takeCorrection() {
  const before = linked;
  linked = linkedProgram();
  const changed = Object.entries({ input: "stdin", arguments: "arguments" }).filter(([name]) => linked[name] !== before[name]);
  if (!changed.length) return;
  for (const [name, id] of changed) $(id).value = linked[name];
  $("stdin-box").open = true;
  keep();
}

export function goTo({ file, line }, focuses) {
  show([...given, ...files].find(({ name }) => name === file) ?? files[0]);
  editor.goToLine(Number(line), focuses);
}

/** Replace the text of the first file. The old text is added to the earlier drafts. */
function setSource(text) {
  show(files[0]);
  replaceText(text);
}

function replaceText(text) {
  if (current.isGiven) show(files[0]);
  if (text !== current.text) drafts.shelveTexts(current.text);
  editor.replace(text);
}

function show(file) {
  editor.show(file, current);
  current = file;
  $("file-tabs").replaceChildren(
    ...[...files, ...given].map((each, at) => {
      const tab = Object.assign(document.createElement("button"), { type: "button", textContent: each.name || $("editor").dataset.label });
      tab.setAttribute("aria-pressed", each === file);
      tab.onclick = () => (show(each), $("file-tabs").children[at].focus());
      return tab;
    }),
  );
  $("file-tabs").hidden = files.length + given.length === 1 && !file.name;
  $("remove-file").hidden = file === files[0] || file.isGiven;
  $("read-only").hidden = !file.isGiven;
  $("start-here").hidden = file === files[0] || !file.isCode || file.isGiven;
  refresh();
}

function keep() {
  drafts.keep(fields(), linked);
  $("shelved").hidden = true;
  dropMessages($("code-status"));
  editorChanged(fields);
  refresh();
}

function refresh() {
  document.body.classList.toggle("new-program", Boolean(drafts.isNewProgram()));
  $("source").value = files[0].text;
  editor.highlight(current.isCode ? colouring(fields()) : "");
  $("indenting").hidden = !current.text;
  $("oddities").hidden = !current.isCode || !oddities(current.text).length;
  listEarlier();
}

function listEarlier() {
  const now = fields();
  const all = [drafts.draft(), ...drafts.earlierPrograms()];
  const programs = all.filter((program, at) => ![now, drafts.EMPTY, ...all.slice(0, at)].some((other) => drafts.isSame(other, program)));
  const texts = drafts.earlierTexts().filter((text) => text.trim() && files.every((file) => file.text !== text));
  const option = (text, names = []) => new Option(`${names.join(", ")} ${text.trim().replace(/\s+/g, " ").slice(0, 32)}… (${text.length})`.trim(), text);
  const namesIn = (program) => filesOf(program).map(({ name }) => name).filter(Boolean);
  earlier = [...programs, ...texts];
  $("earlier").replaceChildren($("earlier").options[0], ...programs.map((each) => option(each.source, namesIn(each))), ...texts.map((text) => option(text)));
  $("earlier").hidden = !earlier.length;
}

function arrange(wanted, shown) {
  drafts.shelveTexts(...files.filter((file) => !wanted.includes(file)).map((file) => file.text));
  files = wanted;
  show(shown);
  keep();
  $("file-menu").open = false;
}

/** Open the chosen files. The server reads them, as the command line does. Resolves to whether any file is code. */
export async function load(chosen) {
  const body = new FormData();
  const isArchive = [...chosen].some(({ name }) => /\.(zip|ipynb)$/i.test(name));
  const read = await Promise.all([...chosen].map((file) => file.slice(0, 1 + (50 << 20)).arrayBuffer().catch(() => null)));
  $("code-unreadable").hidden = read.every(Boolean);
  if (!read.every(Boolean)) return false;
  read.forEach((bytes, at) => body.append("file", new Blob([bytes]), chosen[at].name));
  const response = await request(address("project"), { method: "POST", body });
  if (!response.ok) return (refuse(await response.text()), false);
  const project = await response.json();
  const come = project.files.map((pair) => fileOf(...pair));
  const hasCode = come.some((file) => file.isCode);
  if (!hasCode || belongToProgram(come, isArchive)) join(come);
  else if (files.some((file) => file.isCode && file.text.trim())) replaceProgram({ language: project.language }, come);
  else {
    // Data and input that were given before any code are meant for this code.
    $("program-language").value = project.language;
    arrange([...come, ...files.filter((file) => !file.isCode && come.every(({ name }) => name !== file.name))], come[0]);
  }
  Object.assign($("passed-over"), { textContent: project.notes.join(" "), hidden: !project.notes.length });
  return hasCode;
}

/** Whether the new files update the current program, or are named in its code. A zip, or the main file with others, is a new program. */
function belongToProgram(come, isArchive) {
  if (isArchive || (come.length > 1 && come.some(({ name }) => name === files[0].name))) return false;
  const isNamed = (file, old) => old.isCode && new RegExp(`(import|from|include|new|extends|implements)\\W+${stem(file).replace(/\W/g, ".")}\\b`).test(old.text);
  return come.every((file) => !file.isCode || files.some((old) => old.name === file.name || isNamed(file, old)));
}

function join(come) {
  const updated = files.map((file) => come.find(({ name }) => name === file.name) ?? file);
  if (come.length) arrange([...new Set([...updated, ...come])], come[0]);
}

on("change", "#code-file", (input) => load(input.files).then(() => (input.value = "")));
on("change", "#earlier", (menu) => {
  const chosen = earlier[menu.selectedIndex - 1];
  if (typeof chosen === "string") replaceText(chosen);
  else replaceProgram(chosen);
  menu.selectedIndex = 0;
  $("file-menu").open = false;
  $("file-menu-button").focus();
});
on("input", "#stdin, #arguments, #program-language", keep);
on("keydown", "#new-file", (input, event) => event.key === "Enter" && (event.preventDefault(), input.nextElementSibling.click()));
action("new-program", ({ dataset }) => (replaceProgram({ language: dataset.language }), editor.focus()));
action("starter", ({ dataset }) => {
  const theirs = JSON.parse(dataset.files).map((pair) => fileOf(...pair));
  if (theirs.length) arrange(theirs, theirs[0]);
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
