/** A class's files, graded against the page's program. */

import { row } from "../../ui/dom.js";
import { badge, notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { spaced } from "../../ui/words.js";
import { gradeClass, tally } from "../common/grades.js";
import { Tray } from "../common/tray.js";
import { callsOf } from "./calls.js";
import { describeDifference } from "./differences.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Submission} from "../common/submissions.js" */

const WAYS = { main: "Running main", calls: "The calls of Test methods" };
const KEYS = ["source", "omega", "by", "calls", "variables"];

/** @param {Page} page */
export function gradingTab(page) {
  const { inputs } = page;
  const tray = new Tray(() => view.redraw());
  const options = row(
    inputs.choice("by", "Grade by", WAYS),
    inputs.field("variables", "Also compare", "", { placeholder: "Variables: sum, t" }),
  );
  const view = page.view(KEYS, async (values, call) => {
    if (!tray.submissions.length) {
      return notice("note", "Each file is compared with the reference: the program of this page.");
    }
    if (values.by === "calls" && !values.calls.trim()) {
      return notice("note", "First type some calls on the tab Test methods.");
    }
    return drawGrades(await gradesOf(tray.submissions, values, call));
  });
  return [tray.element, options, view];
}

/** @param {Submission[]} files @param {Values} values @param {Call} call @returns {Promise<Fields[]>} */
async function gradesOf(files, { source, omega, by, calls, variables }, call) {
  const reference = { source, variables: variables.match(/[^\s,]+/g) };
  const [operation, more] =
    by === "calls" ? ["GradeCalls", { calls: callsOf(calls, false) }] : ["Grade", {}];
  const { rows } = await gradeClass(files, (answers) => {
    const submissions = answers.map(({ id, text }) => ({ id, source: text }));
    const request = { submissions, reference, omegaAsZero: Boolean(omega), ...more };
    return call(`MiniJaJa.${operation}`, request, { reference: "source" });
  });
  return rows;
}

/** @param {Fields[]} grades */
function drawGrades(grades) {
  return [
    notice("note", tally(grades)),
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
