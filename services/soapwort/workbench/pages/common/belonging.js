/** Inputs that are about one text, such as a net's firings. An edit keeps them, and another text does not. */

/** @import {Inputs} from "../../bench/inputs.js" */

const WORD = /[\p{L}\p{N}_]+/gu;
const KEPT_TEXTS = 20;

/**
 * When the text under `key` gives way to another, its `results` are put aside, and so are the
 * fields of `names` that name what the new text lacks. They return with their text, as after an undo.
 * Call this before those inputs are made, so that what a link or an example gives them comes last.
 * @param {Inputs} inputs @param {string} key @param {{results?: string[], names?: string[]}} keys
 */
export function belongTo(inputs, key, { results = [], names = [] }) {
  /** @type {Map<string, Values>} By the text that they were about. */
  const aside = new Map();
  const held = () => Object.fromEntries([...results, ...names].map((k) => [k, inputs.values[k]]));
  let previous = inputs.values[key];
  // What they were when they last changed, and the text then. Many small edits add up against it.
  let basis = { text: previous, held: "" };

  inputs.watch(key, (text) => {
    if (text === previous) return;
    const before = previous;
    previous = text;
    const values = held();
    if (JSON.stringify(values) !== basis.held)
      basis = { text: before, held: JSON.stringify(values) };
    const words = wordsIn(text);
    if (isEdit(wordsIn(basis.text), words) && !aside.has(text)) return;
    const lacking = names.filter((name) => [...wordsIn(values[name])].some((w) => !words.has(w)));
    const cleared = Object.fromEntries([...results, ...lacking].map((each) => [each, ""]));
    const restored = aside.get(text);
    aside.delete(text);
    if (Object.values(values).some(Boolean)) aside.set(before, values);
    if (aside.size > KEPT_TEXTS) aside.delete([...aside.keys()][0]);
    inputs.set(restored ?? cleared, true);
    basis = { text, held: JSON.stringify(held()) };
  });
}

/** An edit leaves most of a text's words. @param {Set<string>} before @param {Set<string>} after */
function isEdit(before, after) {
  const left = [...before].filter((word) => after.has(word));
  return before.size === 0 || 2 * left.length > before.size;
}

/** @param {string} text */
function wordsIn(text) {
  return new Set(text.match(WORD));
}
