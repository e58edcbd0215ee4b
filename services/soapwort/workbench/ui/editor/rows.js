/**
 * Where each line lies, when long lines wrap. The browser lays out a line that may need more than
 * one row, and the answer is kept until the width changes. So a key costs one line's layout.
 */

import { fill, h } from "../dom.js";

/** @import {Lines} from "../text.js" */

export const ROW_PIXELS = 21;
/** Only these letters are sure to be one column wide. */
const PLAIN = /^[ -~]*$/;
const SAMPLE_COLUMNS = 100;

export class Rows {
  /** An unseen box, as wide as the text. */
  ruler = h("div", { class: "ruler" });
  /** How many letters fit in a row, or 0 if lines do not wrap. */
  columns = 0;
  count = 1;
  /** @type {number[] | null} The rows above each line and above the end, if lines wrap. */
  #above = null;
  /** @type {Map<string, number>} The rows of the long lines, by their text. */
  #known = new Map();

  /** The pixels above a line. @param {number} line */
  top(line) {
    const rows = this.#above ? (this.#above[line - 1] ?? this.count) : line - 1;
    return rows * ROW_PIXELS;
  }

  /** The line at a height. It may be past the last. @param {number} pixels */
  lineAt(pixels) {
    const row = Math.floor(Math.max(0, pixels) / ROW_PIXELS);
    return (this.#above ? this.#above.findLastIndex((above) => above <= row) : row) + 1;
  }

  /**
   * Gives the width at which to wrap. It is half a letter more than a whole number of them, since
   * a line of many colours is a little wider than the same line in one. @param {number} room
   */
  fit(room) {
    const sample = h("span", {}, "0".repeat(SAMPLE_COLUMNS));
    sample.style.whiteSpace = "pre";
    fill(this.ruler, sample);
    const letter = sample.getBoundingClientRect().width / SAMPLE_COLUMNS;
    const columns = Math.max(1, Math.floor(room / letter - 0.5));
    if (columns !== this.columns) this.#known.clear();
    this.columns = columns;
    return (columns + 0.5) * letter;
  }

  /** @param {Lines} lines */
  measure(lines) {
    this.#above = null;
    this.count = lines.starts.length;
    if (!this.columns) return;
    const texts = lines.text.split("\n");
    this.#learn(texts.filter((text) => text.length > this.columns || !PLAIN.test(text)));
    this.#above = [0];
    this.count = 0;
    for (const text of texts) {
      this.count += this.#known.get(text) ?? 1;
      this.#above.push(this.count);
    }
  }

  /** @param {string[]} texts */
  #learn(texts) {
    const unknown = [...new Set(texts)].filter((text) => !this.#known.has(text));
    const boxes = unknown.map((text) => h("div", {}, text));
    fill(this.ruler, boxes);
    for (const [index, text] of unknown.entries()) {
      this.#known.set(text, Math.round(boxes[index].offsetHeight / ROW_PIXELS));
    }
    fill(this.ruler);
    this.#known = new Map(texts.map((text) => [text, this.#known.get(text) || 1]));
  }
}
