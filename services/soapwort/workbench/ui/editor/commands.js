/** Sends the keys for undo and redo, and the browser's own commands, to an editor's history. */

/** @import {Editor} from "../editor.js" */

/** @type {WeakMap<EventTarget, Editor>} By their textareas. */
const editors = new WeakMap();
let isEnabling = false;

addEventListener("beforeinput", onCommand, { capture: true });
addEventListener("input", onInput, { capture: true });

/** @param {Editor} editor */
export function takeOverUndo(editor) {
  editors.set(editor.area, editor);
  editor.area.addEventListener("focus", () => enableCommands(editor));
  editor.element.addEventListener("keydown", (event) => {
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    obey(editor, command);
  });
}

/**
 * A browser greys out Undo and Redo in its menus unless its own history has such a step. So this
 * makes one of each, which together change nothing. @param {Editor} editor
 */
export function enableCommands({ area, canUndo, canRedo }) {
  if (document.activeElement !== area) return;
  const lacks = (/** @type {string} */ command) => !document.queryCommandEnabled(command);
  if (!((canUndo && lacks("undo")) || (canRedo && lacks("redo")))) return;
  const { value, selectionStart, selectionEnd, selectionDirection, scrollTop, scrollLeft } = area;
  isEnabling = true;
  area.setSelectionRange(selectionEnd, selectionEnd);
  document.execCommand("insertText", false, ".");
  area.setSelectionRange(selectionEnd, selectionEnd + 1);
  document.execCommand("insertText", false, "");
  area.select();
  area.setSelectionRange(selectionEnd, selectionEnd);
  document.execCommand("insertText", false, ".");
  document.execCommand("undo");
  isEnabling = false;
  // Browsers group steps as they please.
  if (area.value !== value) area.value = value;
  area.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
  area.scrollTo(scrollLeft, scrollTop);
}

/** @param {InputEvent} event */
function onCommand(event) {
  const editor = commanded(event);
  if (!editor || !event.cancelable || isEnabling) return;
  event.preventDefault();
  obey(editor, event.inputType);
}

/** A command that could not be prevented has changed a text already. @param {Event} event */
function onInput(event) {
  if (isEnabling) return event.stopImmediatePropagation();
  const editor = event.target && editors.get(event.target);
  if (!editor || !(event instanceof InputEvent && commanded(event))) return;
  event.stopImmediatePropagation();
  editor.area.value = editor.lines.text;
  obey(editor, event.inputType);
}

/** Chromium sends a command to where its last step was, wherever the focus is. @param {InputEvent} event */
function commanded({ inputType, target }) {
  if (!inputType.startsWith("history")) return undefined;
  return editors.get(document.activeElement ?? window) ?? editors.get(target ?? window);
}

/** @param {Editor} editor @param {string} command */
function obey(editor, command) {
  if (command === "historyUndo") editor.undo();
  else editor.redo();
}

/** @param {KeyboardEvent} event */
function commandOf({ key, code, ctrlKey, metaKey, altKey, shiftKey, isComposing }) {
  if (!(ctrlKey || metaKey) || altKey || isComposing) return "";
  // On a Greek or Cyrillic keyboard, it is the key's place that counts.
  const letter = /^\p{ASCII}/u.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (letter === "Z") return shiftKey ? "historyRedo" : "historyUndo";
  return letter === "Y" && ctrlKey && !shiftKey ? "historyRedo" : "";
}
