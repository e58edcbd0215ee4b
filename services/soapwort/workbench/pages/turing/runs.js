/** The verdicts on some words, and one run with its tapes. */

import { code, h } from "../../ui/dom.js";
import { badge, notice } from "../../ui/notices.js";
import { stepper } from "../../ui/stepper.js";
import { counted, visible, wordsOf } from "../../ui/words.js";
import { numberOf } from "../common/layout.js";
import { exportedPicture } from "../common/pictures.js";
import { configuration, fieldsOf, followedIndex, wordTable } from "../common/words.js";
import { REACH, tapePicture } from "./tape.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Lightable} from "../../ui/diagram.js" */
/** @import {Stepping} from "../common/words.js" */

export const RUN_KEYS = ["machine", "acceptBy", "maxSteps", "traceFrom", "words", "followed"];
export const USUAL_STEPS = 100000;
const TRACED_STEPS = 300;
const LONGEST_TAPE = 60;

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawRun(values, call, inputs) {
  const machine = { text: values.machine };
  const drawn = await exportedPicture(call, "The machine", "Turing.Export", { machine });
  const { steps, results } = await stepWords(values, call, inputs, drawn);
  return [steps, drawn, results];
}

/**
 * @param {Values} values Those of `RUN_KEYS`. @param {Call} call @param {Inputs} inputs
 * @param {Lightable} picture @returns {Promise<Stepping>}
 */
export async function stepWords(values, call, inputs, picture) {
  const maxSteps = numberOf(values.maxSteps) ?? USUAL_STEPS;
  const request = { machine: { text: values.machine }, acceptBy: values.acceptBy, maxSteps };
  const words = wordsOf(values.words);
  const { verdicts } = await call("Turing.MatchWords", { ...request, words });
  const at = followedIndex(values, words);
  const results = wordTable("Verdicts", verdicts, at, inputs, [
    ["Verdict", ({ outcome }) => outcomeBadge(outcome)],
    ["Why", ({ reason }) => reason],
    ["Tape at the end", ({ tape }) => tape !== null && tapeText(tape)],
  ]);
  if (!words.length) return { steps: null, results };
  // A run can have millions of steps, so they are asked for a stretch at a time.
  const stretchAround = (/** @type {number} */ step) => {
    const traceFrom = Math.max(0, step - 1 - ((step - 1) % TRACED_STEPS));
    const shown = { traceFrom, traceSteps: TRACED_STEPS, traceCells: REACH };
    return call("Turing.Run", { ...request, ...shown, input: words[at] });
  };
  const wanted = Math.max(0, Math.floor(numberOf(values.traceFrom) ?? 0));
  const first = Math.min(wanted, verdicts[at].steps);
  const ends = first < wanted && notice("note", `That run ends after ${counted(first, "step")}.`);
  const controls = runStepper(await stretchAround(first), stretchAround, first, picture);
  return { steps: [ends, controls], results };
}

/** An undecided word is neither a yes nor a no. @param {string} outcome */
function outcomeBadge(outcome) {
  return outcome === "undecided" ? outcome : badge(outcome === "accepted", outcome);
}

/** The download has the whole of a long one. @param {string} tape */
function tapeText(tape) {
  return h("span", { class: tape.length > LONGEST_TAPE && "long" }, visible(tape));
}

/**
 * @param {Fields} run With the stretch that holds the step `first`.
 * @param {(step: number) => Promise<Fields>} stretchAround It also holds the step before.
 * @param {number} first @param {Lightable} picture
 */
function runStepper(run, stretchAround, first, picture) {
  const { steps, outcome } = run;
  let { trace } = run;
  const tapes = [...run.tapes.keys()].map((at) => tapePicture(`Tape ${at + 1}`));

  /** @param {number} step */
  function showTraced(step) {
    const at = step - trace[0].step;
    const { state, move, tapes: views } = trace[at];
    const edges = move
      ? [{ source: trace[at - 1].state, target: state, label: labelOf(move) }]
      : [];
    picture.light({ nodes: [state], edges });
    for (const [index, tape] of tapes.entries()) tape.show(views[index], state);
    return configuration(
      move ? ["By ", code(move)] : "At the start",
      step === steps && h("strong", {}, `${outcome[0].toUpperCase()}${outcome.slice(1)}.`),
    );
  }

  /** @param {number} step */
  function show(step) {
    const isTraced = trace[0].step <= Math.max(0, step - 1) && step <= trace.at(-1).step;
    if (isTraced) return showTraced(step);
    return stretchAround(step).then((stretch) => {
      trace = stretch.trace;
      return showTraced(step);
    });
  }

  const controls = stepper(steps + 1, show, first, { isRun: true });
  controls.append(...tapes);
  return controls;
}

/** From `p a b -> q c d L R` to the picture's `a → c, L | b → d, R`. @param {string} move */
function labelOf(move) {
  const [, ...fields] = fieldsOf(move);
  const reads = fields.splice(0, fields.indexOf("->"));
  const [, , ...writes] = fields;
  const shifts = writes.splice(reads.length);
  return reads.map((read, tape) => `${read} → ${writes[tape]}, ${shifts[tape]}`).join(" | ");
}
