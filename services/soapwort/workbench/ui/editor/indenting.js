/** The keys that indent: Enter in every editor, and Tab, Shift+Tab and `}` in a program. */

/** @import {Editor} from "../editor.js" */

const LEVEL = "  ";
const ONE_LEVEL = /^(\t| {1,2})/;

/** @param {Editor} editor @param {boolean} isProgram */
export function indentOnEnter(editor, isProgram) {
  editor.area.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    const before = beforeCaret(editor);
    const opensBlock = isProgram && before.trimEnd().endsWith("{");
    const indent = indentOf(before) + (opensBlock ? LEVEL : "");
    if (!indent) return;
    event.preventDefault();
    document.execCommand("insertText", false, `\n${indent}`);
  });
}

/** After Esc, Tab moves the focus as it does elsewhere. @param {Editor} editor */
export function indentOnTab(editor) {
  let isLeaving = false;
  editor.area.addEventListener("blur", () => {
    isLeaving = false;
  });
  editor.area.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, altKey, isComposing } = event;
    if (key === "Shift" || isComposing) return;
    if (key === "Tab" && !(isLeaving || ctrlKey || metaKey || altKey)) {
      event.preventDefault();
      onTab(editor, shiftKey);
    }
    // A page's own listener for Esc may have moved the focus already.
    isLeaving = key === "Escape" && document.activeElement === editor.area;
  });
}

/** A `}` that starts a line goes under the start of its `{`'s line. @param {Editor} editor */
export function unindentOnBrace(editor) {
  const { area } = editor;
  // Not keydown, since many keyboards need AltGr for a brace, and a phone's names no key.
  area.addEventListener("beforeinput", (event) => {
    if (event.inputType !== "insertText" || event.data !== "}") return;
    const { lines } = editor;
    const before = beforeCaret(editor);
    if (before.trim()) return;
    const opening = openingBrace(lines.text, area.selectionStart);
    if (opening < 0) return;
    const indent = indentOf(lines.text.slice(lines.start(lines.at(opening)), opening));
    if (indent.length >= before.length) return;
    event.preventDefault();
    area.selectionStart -= before.length;
    editor.insert(`${indent}}`);
  });
}

/** @param {Editor} editor @param {boolean} backwards */
function onTab(editor, backwards) {
  const { selectionStart, selectionEnd } = editor.area;
  if (backwards) changeLines(editor, (line) => line.replace(ONE_LEVEL, ""));
  else if (selectionStart < selectionEnd) changeLines(editor, (line) => line && LEVEL + line);
  else editor.insert(LEVEL);
}

/** Changes the start of each selected line. @param {Editor} editor @param {(line: string) => string} change */
function changeLines(editor, change) {
  const { area, lines } = editor;
  const { selectionStart: start, selectionEnd: end, selectionDirection } = area;
  const from = lines.start(lines.at(start));
  // A selection that ends where a line starts has nothing of that line.
  const to = lines.end(lines.at(Math.max(start, end - 1)));
  const former = lines.text.slice(from, to).split("\n");
  const changed = former.map(change);
  const block = changed.join("\n");
  editor.replace(lines.text.slice(0, from) + block + lines.text.slice(to));
  const newStart = start === from ? from : start + changed[0].length - former[0].length;
  const newEnd = end + block.length - (to - from);
  area.setSelectionRange(Math.max(from, newStart), Math.max(from, newEnd), selectionDirection);
}

/** The offset of the last `{` that is still open, or -1. @param {string} text @param {number} end */
function openingBrace(text, end) {
  const open = [];
  const bracesAndWhatHidesThem = /[{}]|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?/g;
  for (const found of text.slice(0, end).matchAll(bracesAndWhatHidesThem)) {
    if (found[0] === "{") open.push(found.index);
    else if (found[0] === "}") open.pop();
  }
  return open.at(-1) ?? -1;
}

/** @param {Editor} editor */
function beforeCaret({ lines, area }) {
  return lines.text.slice(lines.start(lines.at(area.selectionStart)), area.selectionStart);
}

/** @param {string} line */
function indentOf(line) {
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}
