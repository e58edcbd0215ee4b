/**
 * A plain textarea, so undo, input methods and screen readers all work. Its text is transparent, and
 * a copy behind it carries the colours and underlines. Only the lines in sight are copied.
 */

import { fill, h, newId, row } from "./dom.js";
import { acceptDrops, openButton, textOf } from "./files.js";
import { notice, remark } from "./notices.js";
import { Lines, moved, pieces } from "./text.js";

/** @import {Mark} from "./text.js" */

/**
 * @typedef {object} EditorOptions
 * @property {number} [rows] The minimum height. It grows with its text, up to `maxRows`.
 * @property {number} [maxRows]
 * @property {Content} [help] A line that says how to write the input.
 * @property {string} [placeholder]
 * @property {boolean} [readOnly]
 * @property {boolean} [files] Whether a file can be opened or dropped. By default it can.
 * @property {(name: string) => void} [onFile] Told the name of a file that was just read in.
 * @property {(text: string) => Mark[]} [highlight] Colours the text on every keystroke.
 * @property {(line: number) => void} [onMargin] Called for a click on a line's number, or for F9.
 */

const LINE_PIXELS = 21;
const MAX_MARKS = 4000;
const MAX_REMARKS = 5;

export class Editor {
  /** @type {Map<string, Mark[]>} */
  #layers = new Map();
  /** @type {Map<string, Set<number>>} */
  #flagged = new Map();
  #copy = h("div", { class: "copy" });
  #margin = h("div", { class: "margin", "aria-hidden": "true" });
  #remarks = h("div", { class: "remarks", id: newId(), "aria-live": "polite" });
  #options;
  lines = new Lines("");

  /** @param {string} label @param {(text: string) => void} onChange @param {EditorOptions} options */
  constructor(label, onChange, options = {}) {
    this.#options = options;
    const { help, placeholder, readOnly, files = !readOnly, onMargin } = options;
    this.area = h("textarea", {
      id: newId(),
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      autocorrect: "off",
      placeholder,
      readonly: readOnly,
      "aria-describedby": this.#remarks.id,
    });
    this.area.addEventListener("input", () => {
      this.#changed();
      onChange(this.area.value);
    });
    this.area.addEventListener("scroll", () => this.#draw());
    this.area.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.#draw()).observe(this.area);
    // The numbers are redrawn often, and a click on one that is replaced meanwhile would be lost.
    this.#margin.addEventListener("pointerdown", ({ target }) => {
      const line = Number(/** @type {HTMLElement} */ (target).dataset.line);
      if (line) onMargin?.(line);
    });
    this.#margin.classList.toggle("clickable", Boolean(onMargin));
    const behind = h("div", { class: "behind", "aria-hidden": "true" }, this.#copy);
    const open = (/** @type {{file: File}[]} */ [{ file }]) => this.#open(file);
    this.element = h(
      "div",
      { class: "editor" },
      row(h("label", { for: this.area.id }, label), files && openButton("Open a file", open)),
      h("div", { class: "sheet" }, this.#margin, h("div", { class: "text" }, behind, this.area)),
      this.#remarks,
      help && h("p", { class: "help" }, help),
    );
    if (files) acceptDrops(this.element, open);
    this.#changed();
  }

  /** @param {string} text */
  set value(text) {
    if (text === this.area.value) return;
    this.area.value = text;
    this.#changed();
  }

  get value() {
    return this.area.value;
  }

  /** Replaces one layer's marks. A mark's kind is its CSS class. @param {string} layer @param {Mark[]} marks */
  mark(layer, marks) {
    this.#layers.set(layer, marks);
    this.#draw();
  }

  /** Gives a CSS class to some lines and their numbers. @param {string} kind @param {Iterable<number>} lines */
  flag(kind, lines) {
    this.#flagged.set(kind, new Set(lines));
    this.#draw();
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

  /** @param {Place} place */
  select(place) {
    const { from, to } = this.lines.mark(place, "");
    this.area.setSelectionRange(from, to);
    this.area.focus();
    this.scrollTo(place.line);
  }

  /** @param {number} line */
  scrollTo(line) {
    const { scrollTop, clientHeight } = this.area;
    const top = (line - 1) * LINE_PIXELS;
    if (top < scrollTop || top + 2 * LINE_PIXELS > scrollTop + clientHeight) {
      this.area.scrollTop = top - clientHeight / 2;
    }
  }

  /** @param {File} file */
  async #open(file) {
    try {
      this.area.value = await textOf(file);
    } catch (error) {
      fill(this.#remarks, notice("error", /** @type {Error} */ (error).message));
      return;
    }
    this.#options.onFile?.(file.name);
    this.area.dispatchEvent(new Event("input"));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const line = this.lines.starts.findLastIndex((at) => at <= this.area.selectionStart) + 1;
    const before = this.value.slice(this.lines.start(line), this.area.selectionStart);
    const indent = /^[ \t]*/.exec(before)?.[0];
    const plain = !(event.ctrlKey || event.metaKey || event.isComposing);
    if (event.key === "F9" && this.#options.onMargin) this.#options.onMargin(line);
    // Unlike setting the value, this can be undone.
    else if (event.key === "Enter" && indent && plain)
      document.execCommand("insertText", false, `\n${indent}`);
    else return;
    event.preventDefault();
  }

  #changed() {
    const { rows = 3, maxRows = 18, highlight } = this.#options;
    const [before, text] = [this.lines.text, this.value];
    this.lines = new Lines(text);
    for (const [layer, marks] of this.#layers) this.#layers.set(layer, moved(marks, before, text));
    if (highlight) this.#layers.set("highlight", highlight(text));
    this.area.rows = Math.max(rows, Math.min(maxRows, this.lines.starts.length));
    this.#draw();
  }

  #draw() {
    const { scrollTop, scrollLeft, clientHeight } = this.area;
    const count = this.lines.starts.length;
    const first = Math.min(count, Math.floor(scrollTop / LINE_PIXELS) + 1);
    const last = Math.min(count, first + Math.ceil(clientHeight / LINE_PIXELS));
    const near = [...this.#layers.values()].flatMap((marks) =>
      marks
        .filter(({ from, to }) => to > this.lines.start(first) && from <= this.lines.end(last))
        .slice(0, MAX_MARKS),
    );
    const numbers = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
    const flags = (/** @type {number} */ line) =>
      [...this.#flagged].flatMap(([kind, lines]) => (lines.has(line) ? kind : [])).join(" ");
    fill(
      this.#copy,
      numbers.map((n) => h("div", { class: flags(n) }, this.#spans(n, near))),
    );
    const column = h(
      "div",
      {},
      numbers.map((n) => h("div", { class: flags(n), "data-line": n }, n)),
    );
    fill(this.#margin, column);
    const up = (first - 1) * LINE_PIXELS - scrollTop;
    column.style.translate = `0 ${up}px`;
    this.#copy.style.translate = `${-scrollLeft}px ${up}px`;
    this.#margin.style.setProperty("--digits", String(String(count).length));
  }

  /** @param {number} line @param {Mark[]} marks */
  #spans(line, marks) {
    const [start, end] = [this.lines.start(line), this.lines.end(line)];
    // A blank stands for the line's break, so that an error there has something to underline.
    const text = `${this.lines.text.slice(start, end)} `;
    const here = marks.filter(({ from, to }) => to > start && from <= end);
    return pieces(start, end + 1, here).map(({ from, to, kind }) =>
      h("span", { class: kind }, text.slice(from - start, to - start)),
    );
  }
}
