/** Sends the keys for undo and redo, and the browser's own commands, to an editor's history. */

/** @import {Editor} from "../editor.js" */

/** @param {Editor} editor */
export function takeOverUndo(editor) {
  const { element, area } = editor;
  /** @type {Record<string, () => void>} */
  const commands = { historyUndo: () => editor.undo(), historyRedo: () => editor.redo() };
  const obey = (/** @type {Event} */ event, /** @type {string} */ name) => {
    if (!commands[name] || !event.cancelable) return;
    event.preventDefault();
    commands[name]();
  };
  element.addEventListener("keydown", (event) => obey(event, commandOf(event)));
  area.addEventListener("beforeinput", (event) => obey(event, event.inputType));
  // A command that could not be prevented has changed the text already, by the browser's history.
  const correct = (/** @type {Event} */ event) => {
    const command = event instanceof InputEvent && commands[event.inputType];
    if (!command) return;
    event.stopImmediatePropagation();
    area.value = editor.lines.text;
    command();
  };
  element.addEventListener("input", correct, { capture: true });
}

/** @param {KeyboardEvent} event */
function commandOf({ key, code, ctrlKey, metaKey, altKey, shiftKey, isComposing }) {
  if (!(ctrlKey || metaKey) || altKey || isComposing) return "";
  // On a Greek or Cyrillic keyboard, it is the key's place that counts.
  const letter = /^\p{ASCII}/u.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (letter === "Z") return shiftKey ? "historyRedo" : "historyUndo";
  return letter === "Y" && ctrlKey && !shiftKey ? "historyRedo" : "";
}
