/** A new language from one or two others. */

import { code, columns, h } from "../../ui/dom.js";
import { listing } from "../../ui/listing.js";
import { notice } from "../../ui/notices.js";
import { adoptButton } from "../common/adopting.js";
import { alphabetOf } from "./labels.js";
import { languageOf, picture, tooLargeToList, transitionTable } from "./machines.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */

export const OPERATIONS = {
  union: "Union: the words of either",
  intersection: "Intersection: the words of both",
  difference: "Difference: those the other lacks",
  complement: "Complement: all other words",
  reverse: "Reverse: the words read backwards",
};

/** @param {string} operation */
export function isBinary(operation) {
  return operation !== "complement" && operation !== "reverse";
}

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawCombination(values, call, inputs) {
  if (isBinary(values.operation) && !values.other) {
    return notice("note", "Type a regex or an automaton to combine this one with.");
  }
  const { name, request } = await requestOf(values, call);
  const editors = { left: "language", right: "other" };
  const ask = (/** @type {Fields} */ more) =>
    call(`Automata.${name}`, { ...request, ...more }, editors);
  const { stateCount } = await ask({ summaryOnly: true });
  const tooLarge = tooLargeToList(stateCount, name.toLowerCase());
  if (tooLarge) return tooLarge;
  const { automaton, handout } = await ask({ export: "table" });
  const use = adoptButton("Use this automaton", inputs, { language: handout, tab: "nfa" });
  return [
    name === "Complement" && h("p", {}, "The alphabet Σ is ", code(request.alphabet || "∅"), "."),
    await picture(call, "Minimal DFA", automaton),
    stateCount > 0 &&
      columns(listing("As text", handout, "automaton.fa", use), transitionTable(automaton)),
  ];
}

/** @param {Values} values @param {Call} call @returns {Promise<{name: string, request: Fields}>} */
async function requestOf(values, call) {
  const { operation } = values;
  const language = languageOf(values.language, values);
  if (operation === "reverse") return { name: "Reverse", request: { language } };
  if (operation === "complement") {
    const alphabet = values.alphabet || (await usedAlphabet(language, call));
    return { name: "Complement", request: { language, alphabet } };
  }
  const right = languageOf(values.other, values);
  return { name: "Combine", request: { left: language, right, operation } };
}

/** @param {Fields} language @param {Call} call */
async function usedAlphabet(language, call) {
  const { automaton } = await call("Automata.Convert", { language, to: "nfa" });
  return alphabetOf(
    automaton.transitions.flatMap((/** @type {Fields} */ { label }) => label ?? []),
  );
}
