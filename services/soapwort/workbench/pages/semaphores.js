/** Tasks and semaphores, and the interleavings that go wrong. */

import { code } from "../ui/dom.js";
import { notice, verdict } from "../ui/notices.js";
import { stepper } from "../ui/stepper.js";
import { table } from "../ui/table.js";
import { counted } from "../ui/words.js";
import { prose, tabbed } from "./common/layout.js";
import { callWithExtras, picture } from "./common/pictures.js";

/** @import {Example, Page} from "../bench/page.js" */
/** @import {Call} from "../bench/view.js" */
/** @import {Editor} from "../ui/editor.js" */
/** @import {Column} from "../ui/table.js" */

export const summary = "Every interleaving is tried. Step through a shortest one that goes wrong.";

/** @type {Example[]} */
export const examples = [
  { name: "Two locks, in opposite orders", files: { program: "semaphores/deadlock.sem" } },
  { name: "Dining philosophers", files: { program: "semaphores/philosophers.sem" } },
  { name: "A bounded buffer", files: { program: "semaphores/bounded-buffer.sem" } },
  { name: "One release too many", files: { program: "semaphores/extra-release.sem" } },
];

const MAX_TASK_COLUMNS = 6;
/** @type {Record<string, Values>} */
const ANSWERS = {
  deadlock: {
    yes: "The tasks can deadlock",
    no: "No deadlock",
    unknown: "Whether the tasks can deadlock is unknown",
  },
  overlap: {
    yes: "Two tasks can be in a critical section at once",
    no: "No two tasks are ever in a critical section at once",
    unknown: "Whether two tasks can be in a critical section at once is unknown",
  },
};

/** @type {Samples} */
export const samples = {
  all: { program: "sem s = 1\nTask A: P(s); cs; V(s)\nTask B: P(s); cs" },
};

/** @param {Page} page */
export function build(page) {
  const help = prose(
    "Declare `Semaphore s = 1`. Below `Task A:`, write `wait(s)`, `critical` and `release(s)`.",
  );
  const editor = page.inputs.editor("program", "Program", {
    rows: 12,
    maxRows: 22,
    help,
    program: true,
  });
  return tabbed(page, ["program"], editor.element, [
    ["check", "Check", (values, call) => drawCheck(values, call, editor)],
    ["net", "As a Petri net", (values, call) => drawNet(values, call, editor)],
  ]);
}

/** @param {Values} values @param {Call} call @param {Editor} editor */
async function drawCheck({ program }, call, editor) {
  editor.flag("current", []);
  const result = await call("Semaphores.Check", { program });
  const answer = (/** @type {string} */ question) => {
    const [said, witness] = [result[question], result[`${question}Witness`]];
    const text = `${ANSWERS[question][said]}${witness ? `, after ${counted(witness.length, "step")}` : ""}.`;
    return [
      said === "unknown" ? notice("warning", text) : verdict(said === "no", text),
      witness && interleaving(witness, result.tasks, editor),
    ];
  };
  const overlap = result.sections.length
    ? answer("overlap")
    : notice("note", "No critical section is marked.");
  // The good news is short, so it goes first and both answers are in sight.
  return result.overlapWitness ? [answer("deadlock"), overlap] : [overlap, answer("deadlock")];
}

/** @param {Fields} witness @param {string[]} tasks @param {Editor} editor */
function interleaving({ steps, culprits, section }, tasks, editor) {
  /** @type {Column<Fields>[]} */
  const lanes =
    tasks.length > MAX_TASK_COLUMNS
      ? [["Task", ({ task, statement }) => `${task}: ${statement}`]]
      : tasks.map((name) => [name, ({ task, statement }) => task === name && statement]);
  const rows = table(section ? "Steps to the overlap" : "Steps to the deadlock", steps, [
    ["Step", (_, at) => at + 1],
    ...lanes,
    ["Then", ({ semaphore, value }) => semaphore && `${semaphore} = ${value}`],
  ]);
  const fault = section ? "is in the section" : "waits for ever";
  const show = (/** @type {number} */ at) => {
    /** @type {Fields[]} */
    const shown = at < steps.length ? [steps[at]] : culprits;
    editor.flag(
      "current",
      shown.map(({ line }) => line),
    );
    // The text must not move under someone who is typing in it.
    if (shown.length && document.activeElement !== editor.area) editor.scrollTo(shown[0].line);
    rows.mark(at);
    return shown.map(({ task, line, statement }) => [
      `${task} ${at < steps.length ? "runs" : `${fault}, at`} `,
      code(statement),
      ` on line ${line}. `,
    ]);
  };
  return [stepper(steps.length + 1, show), rows];
}

/** @param {Values} values @param {Call} call @param {Editor} editor */
async function drawNet({ program }, call, editor) {
  editor.flag("current", []);
  const result = await callWithExtras(call, "Semaphores.Check", { program });
  const states = result.states ? `, with ${counted(result.states, "state")}` : "";
  return picture(`The net${states}`, result.picture);
}
