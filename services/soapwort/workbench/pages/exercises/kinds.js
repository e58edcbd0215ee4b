/** The kinds of exercise, and the request that marks each. */

import { wordsOf } from "../../ui/words.js";
import { numberOf } from "../common/layout.js";

const WORDS = ["inside", "outside", "sort"];

/**
 * For each kind: its title, its operation, the field that takes what is given, and its other inputs.
 * @type {Record<string, [title: string, operation: string, given: string, ...inputs: string[]]>}
 */
export const KINDS = {
  subsets: ["Subset construction", "Exercises.GradeSubsets", "automaton"],
  classes: ["Minimisation", "Exercises.GradeClasses", "automaton"],
  sets: ["FIRST and FOLLOW", "Parser.CheckSets", "grammar", "only"],
  llTable: ["LL(1) table", "Parser.CheckTable", "grammar"],
  items: ["LR item sets", "Exercises.GradeItemSets", "grammar", "method"],
  table: ["LR table", "Exercises.GradeLrTable", "grammar", "method"],
  cyk: ["CYK table", "Exercises.GradeCyk", "grammar", "word"],
  derivation: ["Derivation", "Exercises.GradeDerivation", "grammar", "word", "order"],
  trace: ["Trace of a parse", "Exercises.GradeTrace", "grammar", "word", "parser"],
  words: ["Words of a grammar", "Exercises.GradeWords", "grammar", ...WORDS],
  regularWords: ["Words of a regex or an automaton", "Exercises.GradeWords", "regular", ...WORDS],
  machineWords: [
    "Words of a pushdown automaton",
    "Exercises.GradeWords",
    "machine",
    "acceptBy",
    ...WORDS,
  ],
  pumping: ["Pumping lemma", "Exercises.GradePumping", "grammar"],
};

/**
 * Grades some answers to the page's exercise.
 * @param {Values} values @param {import("../../bench/view.js").Call} call
 * @param {{id: string, text: string}[]} submissions @returns {Promise<Fields[]>}
 */
export async function gradesOf(values, call, submissions) {
  const [, operation, field, ...keys] = KINDS[values.kind];
  const isRegular = field === "automaton" || field === "regular";
  const request = {
    [field]: { text: values.given, format: isRegular ? "auto" : null },
    ...Object.fromEntries(keys.map((key) => settingOf(key, values))),
  };
  const editors = { [field]: "given" };
  if (operation.startsWith("Exercises.")) {
    return (await call(operation, { ...request, submissions }, editors)).grades;
  }
  const grades = [];
  for (const { id, text } of submissions) {
    const result = await call(operation, { ...request, answer: { text } }, editors, () => []);
    grades.push({ id, ...asGrade(result) });
  }
  return grades;
}

/** A field of the request, and its value. @param {string} key @param {Values} values */
function settingOf(key, values) {
  const sorted = wordsOf(values.sort.replaceAll(/\s*,\s*/g, "\n").trim());
  switch (key) {
    case "parser":
      return ["method", values.parser];
    case "sort":
      return [key, sorted];
    case "inside":
    case "outside":
      return [key, sorted.length ? null : numberOf(values[key])];
    case "word":
      return [key, values.word];
    default:
      return [key, values[key] || null];
  }
}

/** The Parser service marks one answer, in a shape of its own. @param {Fields} result */
function asGrade({ correct, score, marks, diagnostics }) {
  const parts = marks.map(
    (/** @type {Fields} */ { nonterminal, column, verdict, missing, extra }) => {
      const isSet = column === "FIRST" || column === "FOLLOW";
      const remarks = [
        missing.length > 0 && `it lacks ${missing.join(", ")}`,
        extra.length > 0 && `it should not have ${extra.join(", ")}`,
      ];
      return {
        name: isSet ? `${column}(${nonterminal})` : `M[${nonterminal}, ${column}]`,
        verdict: verdict === "unanswered" ? "missing" : verdict,
        remark: remarks.filter(Boolean).join("; "),
      };
    },
  );
  const verdict = correct ? "correct" : "wrong";
  const own = diagnostics.filter(
    (/** @type {Diagnostic} */ { input }) => !input?.startsWith("grammar"),
  );
  return { verdict: parts.length || correct ? verdict : "invalid", score, parts, diagnostics: own };
}
