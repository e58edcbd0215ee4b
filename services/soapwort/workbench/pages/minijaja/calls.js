/** A program's methods, tested by calls that are typed one to a line. */

import { Refusal } from "../../soap/failures.js";
import { button } from "../../ui/dom.js";
import { badge, notice, verdict } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted, spaced } from "../../ui/words.js";
import { prose } from "../common/layout.js";
import { NOT_A_PROGRAM } from "./reading.js";
import { isListing } from "./syntax.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Editor} from "../../ui/editor.js" */

/** The forms that the command's --calls takes. */
const CALL = /^([^)]*\))\s*(?:(?:==?|->|→|returns)\s*([^\s>]+))?\s*(?:writes\s(.*))?$/;

/** @param {Page} page @param {Editor} program */
export function callsTab(page, program) {
  const editor = page.inputs.editor("calls", "Calls", {
    placeholder: "fact(5) = 120",
    help: prose(
      'One a line, as `fact(5) = 120` or `count(2) writes "1\\n2\\n"`. Main does not run.',
    ),
  });
  const view = page.view(["source", "calls", "omega"], async ({ source, calls, omega }, call) => {
    if (isListing(source)) return notice("note", NOT_A_PROGRAM);
    if (!calls.trim()) return notice("note", "Type some calls, each with what it must give.");
    const request = {
      submissions: [{ id: "program", source }],
      calls: callsOf(calls, true),
      omegaAsZero: Boolean(omega),
    };
    const { grades } = await call("MiniJaJa.GradeCalls", request);
    return drawCalls(grades[0], program);
  });
  return [editor.element, view];
}

/**
 * @param {string} text
 * @param {boolean} needsAnswers Whether each must say what it gives, there being no reference.
 */
export function callsOf(text, needsAnswers) {
  return text.split("\n").flatMap((line, at) => {
    if (!line.trim()) return [];
    const [, call, result, output] = CALL.exec(line.trim()) ?? [];
    const refuse = (/** @type {string} */ why) =>
      new Refusal(`Line ${at + 1} of the calls ${why}.`);
    if (!call) throw refuse("is not one call, such as fact(5) = 120");
    if (needsAnswers && !result && !output) throw refuse(`must say what it gives: ${call} = …`);
    return {
      call,
      result,
      output: output?.replace(/^["“](.*)["”]$/, "$1").replaceAll("\\n", "\n"),
    };
  });
}

/** A run-time error names its line. @param {string} remark @param {Editor} program */
function linked(remark, program) {
  const [, before, place, line, after] = /^(.*?: )(line (\d+))(: .*)$/.exec(remark) ?? [];
  if (!place) return remark;
  return [before, button(place, () => program.select({ line: Number(line) })), after];
}

/** @param {Fields} grade @param {Editor} program */
function drawCalls(grade, program) {
  /** @type {Fields[]} */
  const calls = grade.calls;
  if (grade.verdict === "invalid") throw new Refusal("The program has errors.", grade.diagnostics);
  if (!calls.length) {
    const cause = grade.diagnostics[0]?.message ?? "the server ran out of time";
    return notice("warning", `The calls were not tested: ${cause}.`);
  }
  const right = calls.filter((each) => each.verdict === "correct").length;
  return [
    verdict(right === calls.length, `${right} of ${counted(calls.length, "call")} right.`),
    table("Results", calls, [
      ["Call", ({ call }) => call],
      ["Verdict", (each) => badge(each.verdict === "correct", spaced(each.verdict))],
      ["Remarks", ({ remark }) => linked(remark, program)],
    ]),
  ];
}
