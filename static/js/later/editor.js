// The editor for a student's Python: CodeMirror, and a draft that outlives a reload.
import * as cm from "../../vendor/codemirror.min.js";
import { $, action, on } from "../page/dom.js";
import { stored } from "../page/stored.js";

let editor = null;

const source = () => editor.state.doc.toString();

/** Replace the whole text. Ctrl + Z brings the old one back. */
export function setSource(text) {
  editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
}

export function goToLine(number) {
  const { from } = editor.state.doc.line(Math.max(1, Math.min(number, editor.state.doc.lines)));
  editor.dispatch({ selection: { anchor: from }, scrollIntoView: true });
  editor.focus();
}

/** Show the link's program, or else the draft. A draft that began from that program comes first. */
export function openEditor() {
  const host = $("editor");
  const [linked, draft] = [host.dataset.source, stored("draft") ?? ""];
  const continues = !linked || stored("draft-of") === linked;
  const root = host.attachShadow({ mode: "open" });
  root.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: host.dataset.sheet }));
  editor?.destroy();
  editor = new cm.EditorView({
    root,
    parent: root,
    doc: continues ? draft || linked : linked,
    extensions: [
      cm.lineNumbers(),
      cm.history(),
      cm.highlightActiveLine(),
      cm.bracketMatching(),
      cm.indentOnInput(),
      cm.indentUnit.of("    "),
      cm.pythonLanguage,
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.placeholder(host.dataset.placeholder),
      cm.keymap.of([{ key: "Mod-Enter", run: () => ($("run-code").click(), true) }, cm.indentWithTab, ...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.EditorView.contentAttributes.of({ "aria-label": host.dataset.label, tabindex: "0" }),
      cm.EditorView.updateListener.of(({ docChanged }) => docChanged && keepDraft(linked)),
    ],
  });
  $("source").value = source();
  $("restore").hidden = continues || !draft || draft === linked;
  $("restore").dataset.text = draft;
  if (continues && !$("stdin").value) $("stdin").value = stored("draft-input") ?? "";
  $("stdin-box").open ||= Boolean($("stdin").value);
  // Escape lets the next Tab leave the editor, and so must not close the dialog.
  host.addEventListener("keydown", (event) => event.key === "Escape" && event.preventDefault());
  host.addEventListener("drop", (event) => event.dataTransfer.files[0] && (event.preventDefault(), load(event.dataTransfer.files[0])), true);
}

function keepDraft(from) {
  stored("draft", ($("source").value = source()));
  stored("draft-of", from);
}

export async function load(file) {
  const text = file.size <= 4 * $("editor").dataset.limit ? await file.text().catch(() => null) : null;
  $("code-unreadable").hidden = text !== null;
  if (text !== null) setSource(text);
}

on("change", "#code-file", ({ files }) => files[0] && load(files[0]));
on("input", "#stdin", ({ value }) => stored("draft-input", value));
for (const name of ["starter", "restore"]) action(name, (button) => (setSource(button.dataset.text), editor.focus()));
for (const [name, command] of [["indent-more", cm.indentMore], ["indent-less", cm.indentLess]]) {
  action(name, () => (command(editor), editor.focus()));
}
