/** What a run or a stop shows. Each drawing is a caption, and then the rest. */

import { card, h } from "../../ui/dom.js";
import { downloadButton } from "../../ui/files.js";
import { listing } from "../../ui/listing.js";
import { notice, remark } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";
import { drawHeap } from "./heap.js";
import { drawStack } from "./stack.js";

const MAX_CALLS = 3;
const LAST_CHARS = 5000;
const HINT =
  "To see the stack and the heap, step in, or set a breakpoint and continue. " +
  "The letters on the buttons are their keys, and Shift goes backwards. Esc leaves the editor.";

/**
 * @param {Fields} result @param {boolean} isTrial Whether the small budget of typing stopped it.
 * @param {boolean} full @returns {Content[]}
 */
export function drawRun({ status, output, variables, error }, isTrial, full) {
  const ended = notice("yes", `The program ran to its end${full ? ", on the full budget" : ""}.`);
  return [
    isTrial ? trialNotice(error) : error ? remark(error) : ended,
    output ? listing("Output", output, "output.txt") : outputCard(""),
    status === "ok" &&
      table("Variables", variables, [
        ["Scope", ({ scope }) => scope],
        ["Name", ({ name }) => name],
        ["Value", ({ value }) => value],
      ]),
    h("p", { class: "help" }, HINT),
  ];
}

/** @param {Diagnostic} error */
function trialNotice(error) {
  const text =
    "Stopped early: a run made as you type has a small budget. Press Run for the full one.";
  const cause = `${error.line ? `Line ${error.line}: ` : ""}${error.message}`;
  const hint = h("div", { class: "hint" }, cause, error.hint && `; ${error.hint}`);
  return notice("warning", text, hint);
}

/** @param {Fields} stop @param {Fields} before What changes are marked against. @returns {Content[]} */
export function drawStop(stop, before) {
  const variables = table("Variables", variablesOf(stop.quadruplets, stop.heapBlocks), [
    ["Name", ({ name }) => name],
    ["Value", ({ value }) => value],
  ]);
  const beside = h(
    "div",
    { class: "stack" },
    drawHeap(stop, before),
    outputCard(stop.output),
    variables,
  );
  return [caption(stop), h("div", { class: "memory" }, drawStack(stop, before), beside)];
}

/** @param {Fields} stop */
function caption({ step, line, address, frames, status, error }) {
  const lead = `Step ${step.toLocaleString("en")}: `;
  if (error) {
    const hint = `${lead}the run ends here; ${error.hint ?? "step back to see why."}`;
    return remark({ ...error, hint });
  }
  if (status === "ok") return notice("yes", lead, "the program has ended.");
  const place = `before line ${line}${address ? `, address ${address}` : ""}.`;
  return notice("note", lead, place, h("div", { class: "hint" }, calls(frames)));
}

/** @param {Fields[]} frames */
function calls(frames) {
  const shown = frames.slice(-MAX_CALLS).map(({ method, line }) => `${method} (line ${line})`);
  if (frames.length > MAX_CALLS) shown.unshift("…");
  return frames.length
    ? `${counted(frames.length, "call")}: ${shown.join(" › ")}`
    : "No call is in progress.";
}

/** The end of it, where the last step wrote. @param {string} output */
function outputCard(output) {
  if (!output) return card("Output", null, h("p", {}, "None."));
  const text = output.length > LAST_CHARS ? `…${output.slice(-LAST_CHARS)}` : output;
  return card(
    "Output",
    downloadButton("File", "output.txt", () => output),
    h("pre", { class: "scroller", tabindex: 0 }, text),
  );
}

/**
 * A name finds its topmost quadruplet. The class's own has no sort.
 * @param {Fields[]} quadruplets @param {Fields[]} heapBlocks
 */
function variablesOf(quadruplets, heapBlocks) {
  const arrays = new Map(heapBlocks.filter((b) => b.length).map((b) => [`@${b.address}`, b.cells]));
  const named = quadruplets.filter(({ sort, kind }) => sort && kind !== "meth");
  const topmost = new Map(named.map(({ name, value }) => [name, arrays.get(value) ?? value]));
  return Array.from(topmost, ([name, value]) => ({ name, value }));
}
