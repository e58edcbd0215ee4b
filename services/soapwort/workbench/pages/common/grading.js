/** The tab "Grade a class". */

import { isFrameView } from "../../bench/framing.js";
import { notice } from "../../ui/notices.js";
import { gradeClass, gradeTable } from "./grades.js";
import { Tray } from "./tray.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Answer} from "./grades.js" */

/**
 * @typedef {object} Grader
 * @property {string[]} keys The inputs that the grades follow.
 * @property {Content} controls
 * @property {(answers: Answer[], values: Values, call: Call) => Promise<Fields>} grade
 * @property {(counterexample: Fields) => string} mistake
 * @property {(reply: Fields) => string} [tried] What "correct" rests on, where it is not a proof.
 */

/**
 * A list of the one tab, or of none in a course's page.
 * @param {Page} page @param {Grader} grader @returns {[name: string, title: string, content: Content][]}
 */
export function gradingTab(page, { keys, controls, grade, mistake, tried }) {
  if (isFrameView) return [];
  const tray = new Tray(() => view.redraw());
  const view = page.view(keys, async (values, call) => {
    const { submissions } = tray;
    if (!submissions.length) return notice("note", "Each file is compared with this page's input.");
    const { rows, reply } = await gradeClass(submissions, (answers) =>
      grade(answers, values, call),
    );
    return gradeTable(rows, mistake, tried?.(reply) ?? "");
  });
  return [["grade", "Grade a class", [tray.element, controls, view]]];
}
