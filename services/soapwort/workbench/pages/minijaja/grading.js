/** A class's files, graded against the page's program. */

import { row } from "../../ui/dom.js";
import { badge, notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted, spaced } from "../../ui/words.js";
import { gradeAll } from "./batches.js";
import { callsOf } from "./calls.js";
import { describeDifference } from "./differences.js";
import { FileSet } from "./files.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Text} from "./files.js" */

const WAYS = { main: "Running main", calls: "The calls of Test methods" };
const KEYS = ["source", "omega", "by", "calls", "variables"];

/** @param {Page} page */
export function gradingTab(page) {
  const { inputs } = page;
  const files = new FileSet("Drop the class's files here, or", () => view.redraw());
  const options = row(
    inputs.choice("by", "Grade by", WAYS),
    inputs.field("variables", "Also compare", "", { placeholder: "Variables: sum, t" }),
  );
  const view = page.view(KEYS, async (values, call) => {
    if (!files.all.length) {
      return notice("note", "Each file is compared with the reference: the program of this page.");
    }
    if (values.by === "calls" && !values.calls.trim()) {
      return notice("note", "First type some calls on the tab Test methods.");
    }
    return drawGrades(await gradesOf(files.all, values, call));
  });
  return [files.element, options, view];
}

/** @param {Text[]} files @param {Values} values @param {Call} call @returns {Promise<Fields[]>} */
async function gradesOf(files, { source, omega, by, calls, variables }, call) {
  const reference = { source, variables: variables.match(/[^\s,]+/g) };
  const [operation, more] =
    by === "calls" ? ["GradeCalls", { calls: callsOf(calls, false) }] : ["Grade", {}];
  const send = (/** @type {Text[]} */ batch) => {
    const submissions = batch.map(({ path, text }) => ({ id: path, source: text }));
    const request = { submissions, reference, omegaAsZero: Boolean(omega), ...more };
    return call(`MiniJaJa.${operation}`, request, { reference: "source" });
  };
  await send([]); // If a fault is the reference's, this raises it.
  const readable = files.filter(({ trouble }) => !trouble);
  const grades = await gradeAll(readable, send);
  return files.map((file) => ({
    ...(grades[readable.indexOf(file)] ?? { verdict: "invalid", score: 0, remark: file.trouble }),
    id: file.path,
  }));
}

/** @param {Fields[]} grades */
function drawGrades(grades) {
  const right = grades.filter(({ verdict }) => verdict === "correct").length;
  const verb = right === 1 ? "is" : "are";
  return [
    notice("note", `${right} of ${counted(grades.length, "submission")} ${verb} correct.`),
    table("Grades", grades, [
      ["File", ({ id }) => id],
      ["Verdict", ({ verdict }) => badge(verdict === "correct", spaced(verdict))],
      ["Score", ({ score }) => score],
      ["Remarks", remarkOn],
    ]),
  ];
}

/** An error explains any difference. @param {Fields} grade */
function remarkOn({ remark, calls = [], diagnostics = [], difference }) {
  const failed = calls.find((/** @type {Fields} */ each) => each.verdict !== "correct");
  const error = diagnostics.find((/** @type {Fields} */ each) => each.severity === "error");
  if (remark || failed) return remark || failed.remark;
  if (error) return error.line ? `line ${error.line}: ${error.message}` : error.message;
  return difference && describeDifference(difference);
}
