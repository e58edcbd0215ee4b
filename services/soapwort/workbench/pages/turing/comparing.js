/** The machine beside another, or beside a class's, on many words. */

import { code, h, row } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { visible } from "../../ui/words.js";
import { numberOf, prose } from "../common/layout.js";
import { USUAL_STEPS } from "./runs.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Draw} from "../../bench/view.js" */
/** @import {Grader} from "../common/grading.js" */

export const TRIAL_KEYS = ["machine", "acceptBy", "maxSteps", "by", "alphabet", "maxLength"];
const ASPECTS = {
  "": "The words accepted",
  tape: "The tape at the end",
  output: "The output, from the head on",
};
const REQUIREMENTS = {
  deterministic: "Deterministic",
  oneTape: "One-tape",
  halting: "Always halting",
};

/** @param {Inputs} inputs */
export function trialControls(inputs) {
  const length = { type: "number", min: 0, placeholder: "auto" };
  return [
    inputs.choice("by", "Compare by", ASPECTS),
    inputs.field("alphabet", "Alphabet Σ", "", { size: 10, placeholder: "as stated" }),
    inputs.field("maxLength", "Try every word up to length", "", length),
  ];
}

/** What is as usual is left to the service, whose defaults fit the machines. @param {Values} values */
function trialOf({ by, acceptBy, alphabet, maxLength, maxSteps }) {
  return {
    by: by || null,
    acceptBy: acceptBy === "finalState" ? null : acceptBy,
    alphabet: alphabet || null,
    maxLength: numberOf(maxLength),
    maxSteps: numberOf(maxSteps) === USUAL_STEPS ? null : numberOf(maxSteps),
  };
}

/** @type {Draw} */
export async function drawComparison(values, call) {
  if (!values.other.trim()) return notice("note", "Type a machine to compare this one with.");
  const request = { left: { text: values.machine }, right: { text: values.other } };
  const editors = { left: "machine", right: "other" };
  const result = await call("Turing.Compare", { ...request, ...trialOf(values) }, editors);
  const { outcome, counterexample, tried } = result;
  const summary = h("p", { class: "help" }, tried.summary);
  if (outcome === "agree") return [notice("note", "They agree on every word tried."), summary];
  const { word, left, right } = counterexample;
  const sides = [
    { name: "This one", ...left },
    { name: "The other", ...right },
  ];
  return [
    outcome === "differ"
      ? verdict(false, "They differ on ", code(visible(word)), ".")
      : notice("warning", "No difference was found, but ", code(visible(word)), " is undecided."),
    table("What each does", sides, [
      ["Machine", ({ name }) => name],
      ["Does", behaviour],
      ["Why", ({ reason }) => reason],
    ]),
    summary,
  ];
}

/** @param {Inputs} inputs @returns {Grader} */
export function grader(inputs) {
  const help = prose(
    "If it is filled in, it is the reference: `ab accept`, `ba reject` or `11 -> 100`.",
  );
  const list = inputs.editor("expected", "Word list", { rows: 2, maxRows: 6, help, symbols: "ε→" });
  const toggles = Object.entries(REQUIREMENTS).map(([key, title]) => inputs.toggle(key, title));
  return {
    keys: [...TRIAL_KEYS, "expected", ...Object.keys(REQUIREMENTS)],
    controls: [row(trialControls(inputs)), row("An answer must be:", toggles), list.element],
    tried: ({ tried }) => tried.summary,
    mistake: ({ word, left, right }) =>
      `on ${visible(word)} it ${behaviour(right)}, but the reference ${behaviour(left)}`,
    grade(answers, values, call) {
      const reference = values.expected.trim() ? "expected" : "machine";
      const request = {
        reference: { text: values[reference] },
        submissions: answers.map(({ id, text }) => ({ id, machine: { text } })),
        require: Object.keys(REQUIREMENTS).filter((key) => values[key]),
      };
      return call("Turing.Grade", { ...request, ...trialOf(values) }, { reference });
    },
  };
}

/** @param {Fields} behaviour */
function behaviour({ outcome, tape }) {
  if (outcome === "undecided") return "is undecided";
  if (outcome === "rejected") return "rejects";
  return tape === null ? "accepts" : `leaves ${visible(tape)}`;
}
