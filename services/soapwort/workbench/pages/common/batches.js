/** Grading many texts, of which the server takes only so many, and has only so long for, at once. */

import { LimitExceeded } from "../../soap/failures.js";

const BATCH_SIZE = 25;

/**
 * A grade for each item, in order. One that is past a limit is `unmarked`.
 * @template Item
 * @param {Item[]} items @param {(batch: Item[]) => Promise<Fields>} send Gives a result's `grades`.
 * @returns {Promise<Fields[]>}
 */
export async function gradeAll(items, send) {
  const grades = [];
  for (let first = 0; first < items.length; first += BATCH_SIZE) {
    const batch = items.slice(first, first + BATCH_SIZE);
    for (const [at, grade] of (await gradeBatch(batch, send)).entries()) {
      const mayBeSpared = grade.verdict === "notGraded" && batch.length > 1;
      grades.push(mayBeSpared ? (await gradeBatch([batch[at]], send))[0] : grade);
    }
  }
  return grades;
}

/** @template Item @param {Item[]} batch @param {(batch: Item[]) => Promise<Fields>} send
 * @returns {Promise<Fields[]>} */
async function gradeBatch(batch, send) {
  try {
    return (await send(batch)).grades;
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    return batch.map(() =>
      unmarked(batch.length > 1 ? "notGraded" : "limitExceeded", error.message),
    );
  }
}

/** A grade that the page gives by itself. @param {string} verdict @param {string} message */
export function unmarked(verdict, message) {
  return { verdict, score: 0, remark: message, diagnostics: [{ message }] };
}
