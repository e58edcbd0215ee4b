/** Asking for a class's grades, and their table. */

import { badge, notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted, spaced, visible } from "../../ui/words.js";
import { gradeAll, unmarked } from "./batches.js";

/** @import {Submission} from "./submissions.js" */

/**
 * @typedef {{id: string, text: string}} Answer
 * @typedef {(answers: Answer[]) => Promise<Fields>} Grade Calls a service's grader.
 */

/**
 * Gives a row for each submission, and the grader's reply to an empty class.
 * @param {Submission[]} submissions @param {Grade} grade
 */
export async function gradeClass(submissions, grade) {
  const reply = await grade([]); // If a fault is the reference's, this raises it.
  const readable = submissions.filter(({ trouble }) => !trouble);
  const answers = readable.map(({ text }, at) => ({ id: String(at), text }));
  const grades = await gradeAll(answers, grade);
  const byFile = new Map(readable.map((file, at) => [file, grades[at]]));
  const rows = submissions.map((file) => ({
    ...(byFile.get(file) ?? unmarked("invalid", file.trouble)),
    id: file.id,
  }));
  return { rows, reply };
}

/** @param {Fields[]} rows */
export function tally(rows) {
  const right = rows.filter(({ verdict }) => verdict === "correct").length;
  const verb = right === 1 || rows.length === 1 ? "is" : "are";
  return `${right} of ${counted(rows.length, "submission")} ${verb} correct.`;
}

/** @param {Fields[]} rows @param {(counterexample: Fields) => string} mistake @param {string} tried */
export function gradeTable(rows, mistake, tried) {
  const said = (/** @type {Diagnostic} */ { line, message }) =>
    (line ? `line ${line}: ` : "") + message;
  return [
    notice("note", tally(rows), tried && ` ${tried}`),
    table("Grades", rows, [
      ["File", ({ id }) => id],
      ["Verdict", ({ verdict }) => badge(verdict === "correct", spaced(verdict))],
      ["Score", ({ score }) => score],
      ["Counterexample", ({ counterexample: found }) => found && mistake(found)],
      ["Remarks", ({ diagnostics }) => diagnostics.map(said).join("; ")],
    ]),
  ];
}

/** For a word that only one side has. The reference is the left. @param {Fields} counterexample */
export function wrongWord({ word, acceptedBy }) {
  return `wrongly ${acceptedBy === "left" ? "rejects" : "accepts"} ${visible(word)}`;
}
