/**
 * What is seen of a textarea. Its own text is transparent, and a copy behind it carries the colours
 * and underlines. Only the lines in sight are copied, and numbered in the margin.
 */

import { fill, h } from "../dom.js";
import { difference, Lines, moved, pieces } from "../text.js";
import { ROW_PIXELS, Rows } from "./rows.js";

/** @import {EditorOptions} from "../editor.js" */
/** @import {Mark} from "../text.js" */

const MAX_MARKS = 4000;
/** The padding on each side of the text. */
const SIDE_PIXELS = 8;

export class Sheet {
  lines = new Lines("");
  /** @type {Map<string, Mark[]>} */
  #layers = new Map();
  /** @type {Map<string, Set<number>>} */
  #flagged = new Map();
  #copy = h("div", { class: "copy" });
  #margin = h("div", { class: "margin", "aria-hidden": "true" });
  #rows = new Rows();
  /** The textarea's width when its lines were last wrapped. */
  #width = 0;
  #area;
  #options;

  /** @param {HTMLTextAreaElement} area @param {EditorOptions} options */
  constructor(area, options) {
    this.#area = area;
    this.#options = options;
    area.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#resized()).observe(area);
    // The numbers are redrawn often, and a click on one that is replaced meanwhile would be lost.
    this.#margin.addEventListener("pointerdown", ({ target }) => {
      const line = Number(/** @type {HTMLElement} */ (target).dataset.line);
      if (line) options.onMargin?.(line);
    });
    this.#margin.classList.toggle("clickable", Boolean(options.onMargin));
    const behind = h("div", { class: "behind", "aria-hidden": "true" });
    behind.append(this.#copy, this.#rows.ruler);
    const text = h("div", { class: "text" }, behind, area);
    this.element = h("div", { class: "sheet" }, this.#margin, text);
  }

  /** Follows a change of the textarea's text. */
  update() {
    const text = this.#area.value;
    const edit = difference(this.lines.text, text);
    this.lines = new Lines(text);
    for (const [layer, marks] of this.#layers) this.#layers.set(layer, moved(marks, edit));
    if (this.#options.highlight) this.#layers.set("highlight", this.#options.highlight(text));
    this.#margin.style.setProperty("--digits", String(String(this.lines.starts.length).length));
    this.#layOut();
  }

  /** @param {boolean} isWrapped */
  wrap(isWrapped) {
    const line = this.#rows.lineAt(this.#area.scrollTop);
    this.#area.wrap = isWrapped ? "soft" : "off";
    this.element.classList.toggle("wrapped", isWrapped);
    this.#width = 0;
    this.#rows.columns = 0;
    this.#layOut();
    this.#area.scrollTop = this.#rows.top(line);
  }

  /** @param {string} layer @param {Mark[]} marks */
  mark(layer, marks) {
    if (!marks.length && !this.#layers.get(layer)?.length) return;
    this.#layers.set(layer, marks);
    this.#draw();
  }

  /** @param {string} kind @param {Iterable<number>} lines */
  flag(kind, lines) {
    this.#flagged.set(kind, new Set(lines));
    this.#draw();
  }

  /** @param {number} line */
  scrollTo(line) {
    const { scrollTop, clientHeight } = this.#area;
    const top = this.#rows.top(line);
    if (top < scrollTop || top + 2 * ROW_PIXELS > scrollTop + clientHeight) {
      this.#area.scrollTop = top - clientHeight / 2;
    }
  }

  /** Scrolls to one letter, which may be far along its line. @param {number} offset */
  reveal(offset) {
    const line = this.lines.at(offset);
    const [first, last] = this.#inSight();
    if (line < first || line > last) this.scrollTo(line);
    this.mark("sought", [{ from: offset, to: offset + 1, kind: "sought" }]);
    const letter = this.#copy.querySelector(".sought")?.getBoundingClientRect();
    const { left, top } = this.#area.getBoundingClientRect();
    const { clientWidth, clientHeight } = this.#area;
    if (letter && (letter.left < left || letter.right > left + clientWidth)) {
      this.#area.scrollLeft += letter.left - left - clientWidth / 2;
    }
    if (letter && (letter.top < top || letter.bottom > top + clientHeight)) {
      this.#area.scrollTop += letter.top - top - clientHeight / 2;
    }
    this.mark("sought", []);
  }

  #resized() {
    this.#draw();
    // Wrapping changes the size again, which an observer of it may not do.
    if (this.#needsFitting()) requestAnimationFrame(() => this.#layOut());
  }

  #needsFitting() {
    return this.#area.wrap === "soft" && this.#area.clientWidth !== this.#width;
  }

  #layOut() {
    if (this.#needsFitting()) this.#fit();
    this.#rows.measure(this.lines);
    const { rows = 3, maxRows = 18 } = this.#options;
    this.#area.rows = Math.max(rows, Math.min(maxRows, this.#rows.count));
    this.#draw();
  }

  /** Gives the textarea and its copy the same width. A hidden one has none, and cannot be measured. */
  #fit() {
    this.#width = this.#area.clientWidth;
    if (!this.#width) {
      this.#rows.columns = 0;
      return;
    }
    const width = this.#rows.fit(this.#width - 2 * SIDE_PIXELS);
    this.element.style.setProperty("--width", `${width}px`);
    this.element.style.setProperty("--right", `${this.#width - SIDE_PIXELS - width}px`);
  }

  /** The first and the last line. */
  #inSight() {
    const { scrollTop, clientHeight } = this.#area;
    // The padding above the text shows a little of the row before.
    const heights = [scrollTop - ROW_PIXELS, scrollTop + clientHeight];
    return heights.map((each) => Math.min(this.lines.starts.length, this.#rows.lineAt(each)));
  }

  #draw() {
    const { scrollTop, scrollLeft } = this.#area;
    const [first, last] = this.#inSight();
    const near = [...this.#layers.values()].flatMap((marks) =>
      marks
        .filter(({ from, to }) => to > this.lines.start(first) && from <= this.lines.end(last))
        .slice(0, MAX_MARKS),
    );
    const numbers = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
    const copied = numbers.map((line) => this.#box(line, {}, this.#spans(line, near)));
    const numbered = numbers.map((line) => this.#box(line, { "data-line": line }, line));
    const column = h("div", {}, numbered);
    fill(this.#copy, copied);
    fill(this.#margin, column);
    const up = this.#rows.top(first) - scrollTop;
    column.style.translate = `0 ${up}px`;
    this.#copy.style.translate = `${-scrollLeft}px ${up}px`;
  }

  /** A box with a line's height and flags.
   * @param {number} line @param {Record<string, number>} attributes @param {Content} content */
  #box(line, attributes, content) {
    const flags = [...this.#flagged].flatMap(([kind, lines]) => (lines.has(line) ? kind : []));
    const box = h("div", { class: flags.join(" "), ...attributes }, content);
    box.style.height = `${this.#rows.top(line + 1) - this.#rows.top(line)}px`;
    return box;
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
