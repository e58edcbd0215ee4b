/** Asking for a class's grades, and their table. */

import { LimitExceeded } from "../../soap/failures.js";
import { badge, notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted, spaced, visible } from "../../ui/words.js";

/** @import {Submission} from "./submissions.js" */

/**
 * @typedef {{id: string, text: string}} Answer
 * @typedef {(answers: Answer[]) => Promise<Fields>} Grade Calls a service's grader.
 */

const BATCH_CHARS = 1_000_000;

/**
 * Gives a row for each submission, and the grader's reply to an empty class.
 * @param {Submission[]} submissions @param {Grade} grade
 */
export async function gradeAll(submissions, grade) {
  const answers = submissions.flatMap(({ text, trouble }, index) =>
    trouble ? [] : { id: String(index), text },
  );
  let sent = 0;
  const batches = Map.groupBy(answers, ({ text }) => {
    sent += text.length;
    return Math.floor(sent / BATCH_CHARS);
  });
  /** @type {Map<string, Fields>} */
  const grades = new Map();
  const send = async (/** @type {Answer[]} */ batch) => {
    for (const each of (await grade(batch)).grades) grades.set(each.id, each);
  };
  const reply = await grade([]); // If a fault is the reference's, this raises it.
  for (const batch of batches.values()) {
    if (batch.length > 1) await send(batch).catch(causeOfLimit);
  }
  // What is left goes a file at a time: it was alone, or its batch was too large or too slow.
  for (const answer of answers) {
    if ((grades.get(answer.id)?.verdict ?? "notGraded") !== "notGraded") continue;
    await send([answer]).catch((error) => grades.set(answer.id, causeOfLimit(error)));
  }
  const rows = submissions.map(({ id, trouble }, index) => ({
    ...(grades.get(String(index)) ?? unmarked("invalid", trouble)),
    id,
  }));
  return { rows, reply };
}

/** The grade of a file that is past a limit. Other failures stop the grading. @param {Error} error */
function causeOfLimit(error) {
  if (!(error instanceof LimitExceeded)) throw error;
  return unmarked("limitExceeded", error.message);
}

/** @param {string} verdict @param {string} message */
function unmarked(verdict, message) {
  return { verdict, score: 0, diagnostics: [{ message }] };
}

/** @param {Fields[]} rows @param {(counterexample: Fields) => string} mistake @param {string} tried */
export function gradeTable(rows, mistake, tried) {
  const right = rows.filter(({ verdict }) => verdict === "correct").length;
  const count = `${right} of ${counted(rows.length, "submission")}`;
  const verb = right === 1 || rows.length === 1 ? "is" : "are";
  const said = (/** @type {Diagnostic} */ { line, message }) =>
    (line ? `line ${line}: ` : "") + message;
  return [
    notice("note", `${count} ${verb} correct.`, tried && ` ${tried}`),
    table("Grades", rows, [
      ["File", ({ id }) => id],
      ["Verdict", ({ verdict }) => badge(verdict === "correct", spaced(verdict))],
      ["Score", ({ score }) => score],
      ["Counterexample", ({ counterexample: found }) => found && mistake(found)],
      ["Remarks", ({ diagnostics }) => diagnostics.slice(0, 3).map(said).join("; ")],
    ]),
  ];
}

/** For a word that only one side has. The reference is the left. @param {Fields} counterexample */
export function wrongWord({ word, acceptedBy }) {
  return `wrongly ${acceptedBy === "left" ? "rejects" : "accepts"} ${visible(word)}`;
}
