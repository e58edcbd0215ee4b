/** Which words a language holds, and where two languages differ. */

import { button, code, fill, h } from "../../ui/dom.js";
import { badge, verdict } from "../../ui/notices.js";
import { stepper } from "../../ui/stepper.js";
import { table } from "../../ui/table.js";
import { setOf, visible, wordsOf } from "../../ui/words.js";
import { languageOf, picture } from "./machines.js";

/** @import {Draw} from "../../bench/view.js" */

const MAX_TRACED_CHARS = 2000;
const MAX_TRACED_STATES = 300;

/** @type {Draw} */
export async function drawWords(values, call) {
  const language = languageOf(values.language, values);
  const words = wordsOf(values.words);
  const { stateCount } = await call("Automata.Convert", { language, to: "nfa", summaryOnly: true });
  const trace = values.words.length <= MAX_TRACED_CHARS && stateCount <= MAX_TRACED_STATES;
  const { verdicts } = await call("Automata.MatchWords", { language, words, trace });
  const nfa = trace && (await call("Automata.Convert", { language, to: "nfa", explain: true }));
  const drawn = nfa && (await picture(call, "NFA", nfa.automaton));
  const run = h("div");

  /** @param {number} index @param {number} [first] */
  function follow(index, first) {
    const { word, steps } = verdicts[index];
    const letters = [...word].map(visible);
    const show = (/** @type {number} */ at) => {
      const { read, states } = steps[at];
      if (drawn) drawn.light({ nodes: states });
      const place = code(letters.slice(0, read).join(""), "•", letters.slice(read).join(""));
      return ["At ", place, ` the NFA is in ${setOf(states)}.`];
    };
    results.mark(index);
    if (steps.length) fill(run, stepper(steps.length, show, first));
  }

  const results = table("Verdicts", verdicts, [
    [
      "Word",
      ({ word }, at) => (trace ? button(visible(word), () => follow(at, 0)) : visible(word)),
    ],
    ["Verdict", ({ accepted }) => badge(accepted, accepted ? "accepted" : "rejected")],
    ["Why", ({ reason }) => reason],
  ]);
  if (trace && words.length) follow(0);
  return [results, run, drawn];
}

/** @type {Draw} */
export async function drawComparison(values, call) {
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
