/** A machine's picture, and a run through it with the input and the stack. */

import { code, columns, h } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { stepper } from "../../ui/stepper.js";
import { table } from "../../ui/table.js";
import { visible } from "../../ui/words.js";
import { exportedPicture } from "../common/pictures.js";
import { configuration, fieldsOf, place } from "../common/words.js";
import { stackPicture } from "./stack.js";
import { runWords } from "./words.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Lightable} from "../../ui/diagram.js" */
/** @import {Stepping} from "../common/words.js" */

export const RUN_KEYS = ["machine", "acceptBy", "words", "followed"];

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawRun(values, call, inputs) {
  const machine = { text: values.machine };
  const { deterministic, reason } = await call("Pushdown.Inspect", { machine });
  const title = deterministic ? "A deterministic machine" : "A nondeterministic machine";
  const drawn = await exportedPicture(call, title, "Pushdown.Export", { machine });
  const { steps, results } = await stepWords(values, call, inputs, drawn);
  const choice = !deterministic && h("p", { class: "help" }, `It has a choice: ${reason}.`);
  return [steps, drawn, results, choice];
}

/**
 * @param {Values} values Those of `RUN_KEYS`. @param {Call} call @param {Inputs} inputs
 * @param {Lightable} picture @returns {Promise<Stepping>}
 */
export async function stepWords(values, call, inputs, picture) {
  const why = (/** @type {Fields} */ { reason }) => reason;
  const { results, followed } = await runWords(values, call, inputs, "Pushdown.MatchWords", why);
  if (!followed?.steps.length) {
    const long = followed && notice("note", "That word's run is too long to step through.");
    return { steps: long, results };
  }
  const { word, steps, accepted } = followed;
  const run = runTable(accepted ? "A shortest accepting run" : "A run that gets furthest", steps);
  const drawnStack = stackPicture(steps.map((/** @type {Fields} */ { stack }) => stack));
  const show = (/** @type {number} */ at) => {
    const { state, unread, stack, move } = steps[at];
    const [, read, pop, , , push] = move ? fieldsOf(move) : [];
    const label = `${read}, ${pop} → ${push}`;
    const edges = move ? [{ source: steps[at - 1].state, target: state, label }] : [];
    picture.light({ nodes: [state], edges });
    run.mark(at);
    drawnStack.show(stack, push);
    return configuration(
      ["Input ", place(word.slice(0, word.length - unread.length), unread)],
      ["Stack, top first ", code(stack)],
      move ? ["By ", code(move)] : "At the start",
      at === steps.length - 1 && h("strong", {}, accepted ? "Accepted." : "Rejected."),
    );
  };
  const controls = stepper(steps.length, show, 0, { isRun: true });
  controls.append(drawnStack);
  return { steps: controls, results: columns(results, run) };
}

/** @param {string} title @param {Fields[]} steps */
export function runTable(title, steps) {
  return table(title, steps, [
    ["State", ({ state }) => state],
    ["Unread", ({ unread }) => visible(unread)],
    ["Stack", ({ stack }) => stack],
  ]);
}
