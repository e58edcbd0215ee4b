/** Whether a language is empty or finite, its first words, and how many it has of one length. */

import { LimitExceeded } from "../../soap/failures.js";
import { code, h } from "../../ui/dom.js";
import { badge, notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { visible } from "../../ui/words.js";
import { numberOf } from "../common/layout.js";
import { languageOf } from "./machines.js";

/** @import {Call, Draw} from "../../bench/view.js" */

/** @type {Draw} */
export async function drawProperties(values, call) {
  const language = languageOf(values.language, values);
  const [count, length] = [values.count, values.length].map(numberOf);
  const properties = propertyTable(await call("Automata.Inspect", { language }));
  const { words, complete } = await call("Automata.ListWords", { language, count });
  return [
    properties,
    length !== null && (await wordCount(call, language, length)),
    table(complete ? "All its words" : "Its first words", words, [
      ["Word", ({ text }) => visible(text)],
      ["Length", (word) => word.length],
    ]),
  ];
}

/** @param {Fields} found */
function propertyTable(found) {
  const { firstWord, pump } = found;
  const rows = [
    ["The language is empty", found.empty, firstWord !== null && `it has ${visible(firstWord)}`],
    ["The language is finite", found.finite, pump && pumped(pump)],
    ["The automaton is deterministic", found.deterministic, found.whyNotDeterministic],
    ["The automaton is a minimal DFA", found.minimal, found.whyNotMinimal],
  ];
  const known = rows.filter(([, holds]) => holds !== null);
  return table("Properties", known, [
    ["Property", ([name]) => name],
    ["Holds", ([, holds]) => badge(holds, holds ? "yes" : "no")],
    ["Why not", ([, , reason]) => reason],
  ]);
}

/** @param {Fields} pump */
function pumped({ prefix, loop, suffix }) {
  const [before, after] = [prefix, suffix].map((part) => part && visible(part));
  return `it has ${before}(${visible(loop)})ⁿ${after} for every n`;
}

/** Counting needs the DFA, which may be too large although the rest is not.
 * @param {Call} call @param {Fields} language @param {number} length */
async function wordCount(call, language, length) {
  try {
    const { count } = await call("Automata.CountWords", { language, length });
    return h("p", {}, `Words of length ${length}: `, code(BigInt(count).toLocaleString("en")));
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    return notice("note", `The words of length ${length} cannot be counted: ${error.reason}.`);
  }
}
