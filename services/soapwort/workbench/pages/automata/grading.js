/** A class's files, graded against the page's language. */

import { row } from "../../ui/dom.js";
import { wrongWord } from "../common/grades.js";
import { LANGUAGE_KEYS, languageOf } from "./machines.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Grader} from "../common/grading.js" */

const FORMS = {
  "": "Any",
  regex: "A regex",
  nfa: "An automaton",
  dfa: "A DFA",
  complete: "A complete DFA",
  minimal: "A minimal DFA",
  grammar: "A regular grammar",
  rightLinear: "A right-linear grammar",
  leftLinear: "A left-linear grammar",
};

/** @param {Inputs} inputs @returns {Grader} */
export function grader(inputs) {
  return {
    keys: [...LANGUAGE_KEYS, "require"],
    controls: row(inputs.choice("require", "Required form", FORMS)),
    mistake: wrongWord,
    grade(answers, values, call) {
      const request = {
        reference: languageOf(values.language, values),
        // The syntax is the reference's alone, as in the command.
        submissions: answers.map(({ id, text }) => ({ id, language: { text, format: "auto" } })),
        require: values.require || null,
      };
      return call("Automata.Grade", request, { reference: "language" });
    },
  };
}
