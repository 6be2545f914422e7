// The editor for a student's program: CodeMirror.
import * as cm from "../../vendor/codemirror.min.js";
import { address, refuse, request } from "../link/server.js";
import { $, action, on } from "../page/dom.js";
import { stored } from "../page/stored.js";
import * as drafts from "./drafts.js";
import { indentOf, oddities } from "./mending.js";

const ODD = cm.Decoration.mark({ class: "odd" });
let editor = null;

const source = () => editor.state.doc.toString();

/** Replace the whole text. The old one goes on the shelf. */
export function setSource(text) {
  if (text !== source()) drafts.shelve(source());
  editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
}

export function paste(text) {
  editor.dispatch(editor.state.replaceSelection(text));
  editor.focus();
}

export function goToLine(number) {
  const { from } = editor.state.doc.line(Math.max(1, Math.min(number, editor.state.doc.lines)));
  editor.dispatch({ selection: { anchor: from }, scrollIntoView: true });
  editor.focus();
}

export function openEditor() {
  const host = $("editor");
  const linked = host.dataset.source;
  const root = host.attachShadow({ mode: "open" });
  root.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: host.dataset.sheet }));
  editor?.destroy();
  editor = new cm.EditorView({
    root,
    parent: root,
    doc: drafts.toEdit(linked),
    extensions: [
      cm.lineNumbers(),
      cm.history(),
      cm.highlightActiveLine(),
      cm.bracketMatching(),
      cm.indentOnInput(),
      cm.indentUnit.compute(["doc"], ({ doc }) => indentOf(doc.toString())),
      cm.EditorView.decorations.compute(["doc"], ({ doc }) => cm.Decoration.set(oddities(doc.toString()).map(({ from, to }) => ODD.range(from, to)))),
      cm.pythonLanguage,
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.placeholder(host.dataset.placeholder),
      cm.keymap.of([{ key: "Mod-Enter", run: () => ($("run-code").click(), true) }, cm.indentWithTab, ...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.EditorView.contentAttributes.of({ "aria-label": host.dataset.label, tabindex: "0" }),
      cm.EditorView.updateListener.of(({ docChanged }) => docChanged && (drafts.keep(source(), linked), refresh())),
    ],
  });
  if (source() !== linked) $("stdin").value = stored("draft-input") ?? $("stdin").value;
  $("stdin-box").open ||= Boolean($("stdin").value);
  refresh();
  // Escape lets the next Tab leave the editor, and so must not close the dialog.
  host.addEventListener("keydown", (event) => event.key === "Escape" && event.preventDefault());
  host.addEventListener("drop", (event) => event.dataTransfer.files[0] && (event.preventDefault(), load(event.dataTransfer.files[0])), true);
}

function refresh() {
  $("source").value = source();
  $("oddities").hidden = !oddities(source()).length;
  const others = [...new Set([stored("draft"), ...drafts.earlier()])].filter((text) => text?.trim() && text !== source());
  const label = (text) => `${text.trim().replace(/\s+/g, " ").slice(0, 32)}… (${text.length})`;
  $("earlier").replaceChildren($("earlier").options[0], ...others.map((text) => new Option(label(text), text)));
  $("earlier").hidden = !others.length;
}

/** The server reads it, as the command would. */
export async function load(file) {
  const bytes = await file.slice(0, 1 << 20).arrayBuffer().catch(() => null);
  $("code-unreadable").hidden = Boolean(bytes);
  if (!bytes) return;
  const body = new FormData();
  body.set("file", new Blob([bytes]), file.name);
  const response = await request(address("source"), { method: "POST", body });
  (response.ok ? setSource : refuse)(await response.text());
}

on("change", "#code-file", ({ files }) => files[0] && load(files[0]));
on("change", "#earlier", ({ value }) => (setSource(value), ($("earlier").selectedIndex = 0)));
on("input", "#stdin", ({ value }) => (stored("draft-input", value), drafts.keep(source(), $("editor").dataset.source)));
action("starter", (button) => (setSource(button.dataset.text), editor.focus()));
action("mend", () => (editor.dispatch({ changes: oddities(source()) }), editor.focus()));
for (const [name, command] of [["indent-more", cm.indentMore], ["indent-less", cm.indentLess]]) {
  action(name, () => (command(editor), editor.focus()));
}
