/** A class's machines and grammars, graded against the page's machine. */

import { row } from "../../ui/dom.js";
import { wrongWord } from "../common/grades.js";
import { numberOf } from "../common/layout.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Grader} from "../common/grading.js" */

const FORMS = {
  "": "Any",
  machine: "A pushdown automaton",
  deterministic: "A deterministic one",
  grammar: "A grammar",
};

/** @param {Inputs} inputs @param {Content} maxLength The field of that key. @returns {Grader} */
export function grader(inputs, maxLength) {
  return {
    keys: ["machine", "acceptBy", "require", "maxLength"],
    controls: row(inputs.choice("require", "Required form", FORMS), maxLength),
    mistake: wrongWord,
    tried: ({ checkedLength }) =>
      `Every word up to length ${checkedLength} was tried, and only some longer ones.`,
    grade(answers, values, call) {
      const request = {
        reference: { machine: { text: values.machine } },
        submissions: answers.map(({ id, text }) => ({ id, answer: { text } })),
        referenceAcceptBy: values.acceptBy,
        // As in the command, an answer with no accepting state then accepts by empty stack.
        acceptBy: values.acceptBy === "finalState" ? null : values.acceptBy,
        maxLength: numberOf(values.maxLength),
        require: values.require || null,
      };
      return call("Pushdown.Grade", request, { reference: "machine" });
    },
  };
}
