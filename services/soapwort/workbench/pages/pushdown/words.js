/** The words to run, and the one of them that is followed step by step. */

import { button } from "../../ui/dom.js";
import { badge } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { visible, wordsOf } from "../../ui/words.js";
import { callWithExtras } from "../common/pictures.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */

const MAX_TRACED_CHARS = 500;

/**
 * Gives a table of the verdicts, and the followed word's own, with its steps unless it is too long.
 * @param {Values} values @param {Call} call @param {Inputs} inputs @param {string} operation
 * @param {(verdict: Fields) => Content} why
 */
export async function runWords(values, call, inputs, operation, why) {
  const words = wordsOf(values.words);
  const request = { machine: { text: values.machine }, acceptBy: values.acceptBy };
  const { verdicts } = await call(operation, { ...request, words });
  const at = Number(values.followed) in words ? Number(values.followed) : 0;
  const traced =
    words[at]?.length <= MAX_TRACED_CHARS &&
    (await callWithExtras(call, operation, { ...request, words: [words[at]] }, { trace: true }));
  const follow = (/** @type {Fields} */ { word }, /** @type {number} */ index) =>
    word.length > MAX_TRACED_CHARS
      ? word
      : button(visible(word), () => inputs.set({ followed: String(index) }));
  const results = table("Verdicts", verdicts, [
    ["Word", follow],
    ["Verdict", ({ accepted }) => badge(accepted, accepted ? "accepted" : "rejected")],
    ["Why", why],
  ]);
  results.mark(at);
  return {
    results,
    followed: /** @type {Fields | undefined} */ ((traced ? traced.verdicts : [verdicts[at]])[0]),
  };
}
