/** The machine beside another, or beside a class's. */

import { code, row } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { visible } from "../../ui/words.js";
import { MACHINE_KEYS, machineOf } from "./machines.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Draw} from "../../bench/view.js" */
/** @import {Grader} from "../common/grading.js" */

const START_OUTPUTS = {
  "": "Counts between Moore machines",
  counted: "Always counts",
  ignored: "Is ignored",
};
const FORMS = { "": "Any", mealy: "A Mealy machine", moore: "A Moore machine" };

/** @param {Inputs} inputs */
export function startOutputChoice(inputs) {
  return inputs.choice("startOutput", "Start output", START_OUTPUTS);
}

/** @type {Draw} */
export async function drawComparison(values, call) {
  if (!values.other.trim()) return notice("note", "Type a machine to compare this one with.");
  const [left, right] = [values.machine, values.other].map((text) => machineOf(text, values));
  const request = { left, right, startOutput: values.startOutput || null };
  const editors = { left: "machine", right: "other" };
  const result = await call("Automata.CompareTransducers", request, editors);
  if (result.equivalent) {
    const but = result.startOutputIgnored ? ", but for what is written before any input" : "";
    return verdict(true, `They write the same for every word${but}.`);
  }
  const { word, leftOutput, rightOutput } = result.counterexample;
  return verdict(
    false,
    ["They differ on ", code(visible(word))],
    `: the first ${writes(leftOutput)}, and the second ${writes(rightOutput)}.`,
    " No shorter word tells them apart.",
  );
}

/** @param {Inputs} inputs @returns {Grader} */
export function grader(inputs) {
  return {
    keys: [...MACHINE_KEYS, "require", "minimal", "startOutput"],
    controls: row(
      inputs.choice("require", "Required form", FORMS),
      inputs.toggle("minimal", "It must be minimal"),
      startOutputChoice(inputs),
    ),
    mistake: ({ word, leftOutput, rightOutput }) =>
      `on ${visible(word)} it ${writes(rightOutput)}, but the reference ${writes(leftOutput)}`,
    grade(answers, values, call) {
      const request = {
        reference: machineOf(values.machine, values),
        submissions: answers.map(({ id, text }) => ({ id, machine: { text } })),
        require: values.require || null,
        minimal: Boolean(values.minimal),
        startOutput: values.startOutput || null,
      };
      return call("Automata.GradeTransducers", request, { reference: "machine" });
    },
  };
}

/** @param {string | null} output */
function writes(output) {
  return output === null ? "lacks a move" : `writes ${visible(output)}`;
}
