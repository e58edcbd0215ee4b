/** The words that a machine is run on, and the one of them that is followed step by step. */

import { button, code, h } from "../../ui/dom.js";
import { table } from "../../ui/table.js";
import { linesOf, visible } from "../../ui/words.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Column} from "../../ui/table.js" */

/**
 * What a page's `stepWords` gives: the controls for the followed word, and the tables to go below.
 * @typedef {{steps: Content, results: Content}} Stepping
 */

const LONGEST_BUTTON = 200;

/** The editor of `words`. The key `followed` is the index of one of them. @param {Inputs} inputs */
export function wordsEditor(inputs) {
  const editor = inputs.editor("words", "Words, one on each line", {
    maxRows: 8,
    help: "Write ε for the empty word.",
    symbols: "ε",
  });
  whenChanged(inputs, "words", (before, after) => {
    const index = indexAfterEdit(linesOf(before), linesOf(after), Number(inputs.values.followed));
    inputs.set({ followed: String(index) }, true);
  });
  inputs.keep("followed", "0");
  return editor.element;
}

/**
 * A link sets its keys in the order in which they were added. So a key that is added after this call
 * gets the link's value, whatever `act` does to it.
 * @param {Inputs} inputs @param {string} key @param {(before: string, after: string) => void} act
 */
export function whenChanged(inputs, key, act) {
  let last = inputs.values[key];
  inputs.watch(key, (value) => {
    const before = last;
    last = value;
    if (value !== before) act(before, value);
  });
}

/** A word is followed while it moves or is itself edited. @param {string[]} before @param {string[]} after @param {number} index */
function indexAfterEdit(before, after, index) {
  if (!(index in before)) return 0;
  const othersStay = before.every((word, at) => at === index || word === after[at]);
  if (after[index] === before[index] || (othersStay && before.length === after.length))
    return index;
  return Math.max(0, after.indexOf(before[index]));
}

/** @param {Values} values @param {string[]} words */
export function followedIndex({ followed }, words) {
  return Number(followed) in words ? Number(followed) : 0;
}

/**
 * A row for each word, which a click follows.
 * @param {string} title @param {Fields[]} rows @param {number} followed @param {Inputs} inputs
 * @param {Column<Fields>[]} columns Those after the word.
 */
export function wordTable(title, rows, followed, inputs, columns) {
  const follow = (/** @type {Fields} */ { word }, /** @type {number} */ index) => {
    const made = button(visible(word), () => inputs.set({ followed: String(index) }));
    made.classList.toggle("long", word.length > LONGEST_BUTTON);
    return made;
  };
  const made = table(title, rows, [["Word", follow], ...columns], { empty: "Type some words." });
  made.mark(followed);
  return made;
}

/** A word with a dot at the place that is reached. @param {string} read @param {string} unread */
export function place(read, unread) {
  return code(read && visible(read), "•", unread && visible(unread));
}

/** A step's caption, in parts that stay whole when it wraps. @param {...Content} parts */
export function configuration(...parts) {
  const spans = parts.filter(Boolean).map((part) => h("span", {}, part));
  return h("span", { class: "configuration" }, spans);
}

/** The fields of a move as a table writes it, in which only a quoted name has spaces. @param {string} move */
export function fieldsOf(move) {
  return [...(move.match(/"(?:\\.|[^"\\])*"(?= |$)|[^ ]+/g) ?? [])];
}
