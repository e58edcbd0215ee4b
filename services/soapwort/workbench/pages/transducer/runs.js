/** What a machine writes for some words, and one of them move by move. */

import { code, columns, h } from "../../ui/dom.js";
import { badge, notice } from "../../ui/notices.js";
import { stepper } from "../../ui/stepper.js";
import { table } from "../../ui/table.js";
import { visible, wordsOf } from "../../ui/words.js";
import { configuration, followedIndex, place, wordTable } from "../common/words.js";
import { KINDS, kindOf, MACHINE_KEYS, machineOf, machinePicture } from "./machines.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Lightable} from "../../ui/diagram.js" */
/** @import {Stepping} from "../common/words.js" */

export const RUN_KEYS = [...MACHINE_KEYS, "words", "followed"];
const MAX_TRACED_CHARS = 2000;

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawRun(values, call, inputs) {
  const machine = machineOf(values.machine, values);
  const drawn = await machinePicture(call, `A ${KINDS[await kindOf(call, machine)]}`, machine);
  const { steps, results } = await stepWords(values, call, inputs, drawn);
  return [steps, drawn, results];
}

/**
 * @param {Values} values Those of `RUN_KEYS`. @param {Call} call @param {Inputs} inputs
 * @param {Lightable} picture @returns {Promise<Stepping>}
 */
export async function stepWords(values, call, inputs, picture) {
  const machine = machineOf(values.machine, values);
  const words = wordsOf(values.words);
  const { outputs } = await call("Automata.Translate", { machine, words });
  const at = followedIndex(values, words);
  const results = wordTable("Translations", outputs, at, inputs, [
    ["Output", ({ output }) => (output === null ? badge(false, "none") : visible(output))],
    ["Why not", ({ reason }) => reason],
  ]);
  if (!words.length) return { steps: null, results };
  if (words[at].length > MAX_TRACED_CHARS) {
    return { steps: notice("note", "That word is too long to step through."), results };
  }
  const traced = await call("Automata.Translate", { machine, words: [words[at]], trace: true });
  const { controls, run } = runStepper(traced.outputs[0], await kindOf(call, machine), picture);
  return { steps: controls, results: columns(results, run) };
}

/** @param {Fields} translation @param {string} kind @param {Lightable} picture */
function runStepper({ word, steps, reason }, kind, picture) {
  const run = table("The run", steps, [
    ["Reads", ({ read }) => read && visible(read)],
    ["Writes", ({ output }) => visible(output)],
    ["State", ({ state }) => state],
  ]);
  const show = (/** @type {number} */ at) => {
    const done = /** @type {Fields[]} */ (steps.slice(0, at + 1));
    const [read, written] = ["read", "output"].map((key) => done.map((each) => each[key]).join(""));
    const target = steps[at].state;
    const labels = at ? labelsOf(steps[at], kind) : [];
    const edges = labels.map((label) => ({ source: steps[at - 1].state, target, label }));
    picture.light({ nodes: [target], edges });
    run.mark(at);
    return configuration(
      ["Input ", place(read, word.slice(read.length))],
      ["Output ", code(visible(written))],
      ["In ", code(target)],
      at === steps.length - 1 && h("strong", {}, reason ? `Stuck: ${reason}.` : "Done."),
    );
  };
  return { controls: stepper(steps.length, show, 0, { isRun: true }), run };
}

/** The ways in which a picture may write a move. Its arrow has one of them. @param {Fields} step @param {string} kind */
function labelsOf({ read, output }, kind) {
  if (kind === "moore") return spellings(read);
  return spellings(read).flatMap((left) => spellings(output).map((right) => `${left}/${right}`));
}

/** A text is quoted if it could be taken for notation. @param {string} text */
function spellings(text) {
  if (!text) return ["ε"];
  return /^[a-z\d]$/i.test(text) ? [text] : [text, JSON.stringify(text)];
}
