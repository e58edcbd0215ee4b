/**
 * A plain textarea, so input methods and screen readers work. It has a history of its own, because
 * the browser's forgets everything when a script sets the text. Its parts are in editor/.
 */

import { fill, h, newId, row } from "./dom.js";
import { iconButton, symbolButtons, wrapButton } from "./editor/buttons.js";
import { enableCommands, takeOverUndo } from "./editor/commands.js";
import { History } from "./editor/history.js";
import { indentOnEnter, indentOnTab, unindentOnBrace } from "./editor/indenting.js";
import { Sheet } from "./editor/sheet.js";
import { acceptDrops, openButton, textOf } from "./files.js";
import { notice, remark } from "./notices.js";

/** @import {Chosen} from "./files.js" */
/** @import {Mark} from "./text.js" */

/**
 * @typedef {object} EditorOptions
 * @property {number} [rows] The minimum height. It grows with its text, up to `maxRows`.
 * @property {number} [maxRows]
 * @property {Content} [help] A line that says how to write the input.
 * @property {string} [placeholder]
 * @property {boolean} [readOnly]
 * @property {boolean} [program] Whether Tab and braces indent.
 * @property {string} [symbols] Signs that get a button each, such as "ε∅→".
 * @property {boolean} [files] Whether a file can be opened or dropped. By default it can.
 * @property {(name: string) => void} [onFile] Told the name of a file that was just read in.
 * @property {(text: string) => Mark[]} [highlight] Colours the text on every keystroke.
 * @property {(line: number) => void} [onMargin] Called for a click on a line's number, or for F9.
 */

const MAX_REMARKS = 5;
const PROGRAM_KEYS = " Tab indents, unless it follows Esc.";

export class Editor {
  #history = new History();
  #remarks = h("div", { class: "remarks", id: newId(), "aria-live": "polite" });
  /** Why a file was not taken. It is apart from the remarks, which any reply replaces. */
  #refusal = h("div", { role: "alert" });
  #options;
  #sheet;
  #undoButton;
  #redoButton;

  /** @param {string} label @param {(text: string) => void} onChange @param {EditorOptions} options */
  constructor(label, onChange, options = {}) {
    this.#options = options;
    this.area = h("textarea", {
      id: newId(),
      spellcheck: "false",
      autocapitalize: "off",
      autocorrect: "off",
      placeholder: options.placeholder,
      readonly: options.readOnly,
      "aria-describedby": this.#remarks.id,
    });
    this.#sheet = new Sheet(this.area, options);
    this.#undoButton = iconButton("Undo", label, () => this.undo());
    this.#redoButton = iconButton("Redo", label, () => this.redo());
    this.element = h("div", { class: "editor" });
    fill(this.element, this.#head(label), this.#sheet.element, this.#foot(label));
    this.#listen(onChange);
    this.#changed();
  }

  /** One step that can be undone, unless it is the first filling. `onChange` is not told.
   * @param {string} text */
  set value(text) {
    if (text === this.value) return;
    const isFirst = !(this.value || this.canUndo || this.canRedo);
    this.#write(text);
    if (isFirst || this.#options.readOnly) this.#history.restart(this.value);
    else this.#history.record(this.value);
    this.#changed();
  }

  get value() {
    return this.area.value;
  }

  get lines() {
    return this.#sheet.lines;
  }

  get canUndo() {
    return this.#history.canUndo;
  }

  get canRedo() {
    return this.#history.canRedo;
  }

  /** One step that can be undone, of which `onChange` is told. @param {string} text */
  replace(text) {
    if (text === this.value) return;
    this.#write(text);
    this.area.dispatchEvent(new Event("input"));
  }

  /** Types at the caret, as a step of its own. @param {string} text */
  insert(text) {
    this.area.focus();
    this.#history.close();
    document.execCommand("insertText", false, text);
    this.#history.close();
  }

  undo() {
    this.#showStep(this.#history.undo());
  }

  redo() {
    this.#showStep(this.#history.redo());
  }

  /** Drops the history, so that the next person at the computer cannot bring a text back. */
  forget() {
    this.#history.restart(this.value);
    this.#changed();
  }

  /** Replaces one layer's marks. A mark's kind is its CSS class. @param {string} layer @param {Mark[]} marks */
  mark(layer, marks) {
    this.#sheet.mark(layer, marks);
  }

  /** Gives a CSS class to some lines and their numbers. @param {string} kind @param {Iterable<number>} lines */
  flag(kind, lines) {
    this.#sheet.flag(kind, lines);
  }

  /** Underlines the diagnostics, and lists them below. @param {Diagnostic[]} diagnostics */
  complain(diagnostics) {
    const marks = diagnostics.flatMap(({ line, ...rest }) =>
      line ? this.lines.mark({ line, ...rest }, `underline-${rest.severity}`) : [],
    );
    this.mark("diagnostics", marks);
    const more = diagnostics.length - MAX_REMARKS;
    fill(
      this.#remarks,
      diagnostics.slice(0, MAX_REMARKS).map((each) => remark(each, (at) => this.select(at))),
      more > 0 && h("p", { class: "help" }, `And ${more} more.`),
    );
    this.area.ariaInvalid = String(diagnostics.some((each) => each.severity === "error"));
  }

  /** Puts the caret before a place, and outlines it: the next key would delete a selection.
   * @param {Place} place */
  select(place) {
    const { line, column, endLine, endColumn } = place;
    const isEmpty = column && column === endColumn && line === (endLine ?? line);
    const mark = this.lines.mark(place, "pointed");
    this.area.focus();
    this.area.setSelectionRange(mark.from, mark.from);
    this.mark("pointed", isEmpty ? [] : [mark]);
    this.#sheet.reveal(mark.from);
  }

  /** @param {number} line */
  scrollTo(line) {
    this.#sheet.scrollTo(line);
  }

  /** @param {string} label */
  #head(label) {
    const { readOnly, files = !readOnly } = this.#options;
    const tools = h(
      "div",
      { class: "editor-tools" },
      !readOnly && [this.#undoButton, this.#redoButton],
      wrapButton(label, (isOn) => this.#sheet.wrap(isOn)),
      files && this.#takeFiles(),
    );
    return row(h("label", { for: this.area.id }, label), tools);
  }

  /** @param {string} label */
  #foot(label) {
    const { help, program, symbols } = this.#options;
    const keys = program && h("span", { class: "keys", id: newId() }, PROGRAM_KEYS);
    if (keys) this.area.setAttribute("aria-describedby", `${this.#remarks.id} ${keys.id}`);
    // The signs come first, so that no remark moves them from under a finger.
    return h(
      "div",
      { class: "editor-foot" },
      symbols && symbolButtons(symbols, label, (sign) => this.insert(sign)),
      (help || keys) && h("p", { class: "help" }, help, keys),
      this.#refusal,
      this.#remarks,
    );
  }

  /** @param {(text: string) => void} onChange */
  #listen(onChange) {
    const { area } = this;
    const { readOnly, program = false, onMargin } = this.#options;
    area.addEventListener("input", (event) => {
      const inputType = event instanceof InputEvent ? event.inputType : "";
      this.#history.record(this.value, inputType, area.selectionEnd);
      this.#changed();
      onChange(this.value);
    });
    area.addEventListener("compositionstart", () => this.#history.close());
    for (const type of ["keydown", "pointerdown", "blur"]) {
      area.addEventListener(type, () => this.mark("pointed", []));
    }
    area.addEventListener("keydown", (event) => {
      if (event.key !== "F9" || !onMargin) return;
      event.preventDefault();
      onMargin(this.lines.at(area.selectionStart));
    });
    if (readOnly) return;
    takeOverUndo(this);
    indentOnEnter(this, program);
    if (!program) return;
    indentOnTab(this);
    unindentOnBrace(this);
  }

  /** Gives the button that opens a file. */
  #takeFiles() {
    acceptDrops(this.element, (chosen) => {
      // So that Ctrl+Z takes the drop back.
      this.area.focus({ preventScroll: true });
      this.#open(chosen);
    });
    const [opener, picker] = openButton("Open a file", (chosen) => this.#open(chosen));
    Object.assign(opener, { textContent: "Open", ariaLabel: "Open a file", title: "Open a file" });
    return [opener, picker];
  }

  /** @param {Chosen[]} chosen */
  async #open(chosen) {
    const refuse = (/** @type {string} */ why) => fill(this.#refusal, notice("error", why));
    if (chosen.length > 1) {
      refuse(`None of the ${chosen.length} files was opened: this editor takes one at a time.`);
      return;
    }
    const [{ file }] = chosen;
    let text;
    try {
      text = await textOf(file);
    } catch (error) {
      refuse(/** @type {Error} */ (error).message);
      return;
    }
    fill(this.#refusal);
    this.#options.onFile?.(file.name);
    this.replace(text);
  }

  /** @param {string} text */
  #write(text) {
    this.area.value = text;
    queueMicrotask(() => enableCommands(this));
  }

  /** @param {number | null} caret Where the history's step ended, if it made one. */
  #showStep(caret) {
    if (caret === null) return;
    this.replace(this.#history.text);
    // In some browsers a selection takes the focus.
    if (document.activeElement === this.area) this.area.setSelectionRange(caret, caret);
    this.#sheet.reveal(caret);
  }

  #changed() {
    this.#sheet.update();
    fill(this.#refusal);
    // A button that was truly disabled would drop the focus at the last step.
    this.#undoButton.ariaDisabled = String(!this.canUndo);
    this.#redoButton.ariaDisabled = String(!this.canRedo);
  }
}
