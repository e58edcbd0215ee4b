/** Which words a language holds, and where two languages differ. */

import { code, h } from "../../ui/dom.js";
import { badge, notice, verdict } from "../../ui/notices.js";
import { stepper } from "../../ui/stepper.js";
import { setOf, visible, wordsOf } from "../../ui/words.js";
import { followedIndex, place, wordTable } from "../common/words.js";
import { edgesOf, reads } from "./labels.js";
import { givenPicture, LANGUAGE_KEYS, languageOf } from "./machines.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call, Draw} from "../../bench/view.js" */
/** @import {Lightable} from "../../ui/diagram.js" */
/** @import {Stepping} from "../common/words.js" */

export const RUN_KEYS = [...LANGUAGE_KEYS, "words", "followed"];
const MAX_TRACED_CHARS = 2000;
const MAX_TRACED_STATES = 300;

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawWords(values, call, inputs) {
  const drawn = await givenPicture(values, call, "NFA");
  const { steps, results } = await stepWords(values, call, inputs, drawn);
  return [results, steps, drawn];
}

/**
 * @param {Values} values Those of `RUN_KEYS`. @param {Call} call @param {Inputs} inputs
 * @param {Lightable} picture @returns {Promise<Stepping>}
 */
export async function stepWords(values, call, inputs, picture) {
  const language = languageOf(values.language, values);
  const words = wordsOf(values.words);
  const { verdicts } = await call("Automata.MatchWords", { language, words });
  const at = followedIndex(values, words);
  const results = wordTable("Verdicts", verdicts, at, inputs, [
    ["Verdict", ({ accepted }) => badge(accepted, accepted ? "accepted" : "rejected")],
    ["Why", ({ reason }) => reason],
  ]);
  return { steps: at in words && (await stepWord(call, language, words[at], picture)), results };
}

/** @param {Call} call @param {Fields} language @param {string} word @param {Lightable} picture */
async function stepWord(call, language, word, picture) {
  const { stateCount } = await call("Automata.Convert", { language, to: "nfa", summaryOnly: true });
  if (stateCount > MAX_TRACED_STATES || word.length > MAX_TRACED_CHARS) {
    return notice("note", "That run is too large to step through.");
  }
  const { automaton } = await call("Automata.Convert", { language, to: "nfa" });
  const { verdicts } = await call("Automata.MatchWords", { language, words: [word], trace: true });
  const [{ steps, accepted }] = verdicts;
  const letters = [...word];
  const show = (/** @type {number} */ at) => {
    const { states } = steps[at];
    const edges = taken(automaton.transitions, steps[at - 1]?.states, letters[at - 1], states);
    picture.light({ nodes: states, edges });
    const reached = place(letters.slice(0, at).join(""), letters.slice(at).join(""));
    const end = at === steps.length - 1 && h("strong", {}, accepted ? "Accepted." : "Rejected.");
    return ["At ", reached, ` the automaton is in ${setOf(states)}.`, end && [" ", end]];
  };
  return stepper(steps.length, show, 0, { isRun: true });
}

/**
 * The moves that read the letter, and the ε moves that follow them.
 * @param {Fields[]} moves @param {string[] | undefined} before @param {string} letter @param {string[]} after
 */
function taken(moves, before, letter, after) {
  const [from, to] = [new Set(before), new Set(after)];
  return moves.flatMap((move) => {
    if (move.label === null) return to.has(move.source) ? edgesOf(move) : [];
    return from.has(move.source) ? edgesOf(move).filter(({ label }) => reads(label, letter)) : [];
  });
}

/** @type {Draw} */
export async function drawComparison(values, call) {
  if (!values.other)
    return notice("note", "Type a regex or an automaton to compare this one with.");
  const [left, right] = [values.language, values.other].map((text) => languageOf(text, values));
  const editors = { left: "language", right: "other" };
  const { counterexample } = await call("Automata.Compare", { left, right }, editors);
  if (!counterexample) return verdict(true, "They are the same language.");
  const side = counterexample.acceptedBy === "left" ? "first" : "second";
  const word = code(visible(counterexample.word));
  return verdict(
    false,
    `They differ: only the ${side} accepts `,
    word,
    ". No shorter word tells them apart.",
  );
}
