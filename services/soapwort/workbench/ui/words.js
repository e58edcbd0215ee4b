/** Small pieces of English, and of the course's notation. */

import { Refusal } from "../soap/failures.js";

/** @param {number} count @param {string} noun */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** @param {string[]} members */
export function setOf(members) {
  return members.length ? `{${members.join(", ")}}` : "∅";
}

/** A word with its blanks made visible, and ε for the empty one. @param {string} text */
export function visible(text) {
  /** @type {Record<string, string>} */
  const signs = { " ": "␣", "\n": "↵", "\t": "⇥" };
  const sign = (/** @type {string} */ found) =>
    signs[found] ?? `\\u{${found.codePointAt(0)?.toString(16)}}`;
  return text.replace(/[\p{Z}\p{C}]/gu, sign) || "ε";
}

/** `limitExceeded` as "limit exceeded". @param {string} name */
export function spaced(name) {
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).trim();
}

/** The words to run. A lone ε or λ is the empty one. @param {string} text */
export function wordsOf(text) {
  const lost = text.split("\n").findIndex((line) => line.includes("\ufffd"));
  if (lost >= 0) {
    throw new Refusal(
      `Line ${lost + 1} of the words has a byte that is not UTF-8: save the file as UTF-8.`,
    );
  }
  return linesOf(text).map((word) => (/^[ελ]$/.test(word) ? "" : word));
}

/** The lines of a list that a user typed, without the empty ones. @param {string} text */
export function linesOf(text) {
  return text.split("\n").filter(Boolean);
}
