/** The words to run, and the one of them that is followed step by step. */

import { badge } from "../../ui/notices.js";
import { wordsOf } from "../../ui/words.js";
import { callWithExtras } from "../common/pictures.js";
import { followedIndex, wordTable } from "../common/words.js";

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
  const at = followedIndex(values, words);
  const traced =
    words[at]?.length <= MAX_TRACED_CHARS &&
    (await callWithExtras(call, operation, { ...request, words: [words[at]] }, { trace: true }));
  const results = wordTable("Verdicts", verdicts, at, inputs, [
    ["Verdict", ({ accepted }) => badge(accepted, accepted ? "accepted" : "rejected")],
    ["Why", why],
  ]);
  return {
    results,
    followed: /** @type {Fields | undefined} */ ((traced ? traced.verdicts : [verdicts[at]])[0]),
  };
}
