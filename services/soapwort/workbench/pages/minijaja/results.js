/** What a run or a stop shows. Each drawing is a caption, and then the rest. */

import { button, card, h, row } from "../../ui/dom.js";
import { downloadButton } from "../../ui/files.js";
import { listing } from "../../ui/listing.js";
import { notice, remark } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";
import { drawHeap } from "./heap.js";
import { drawStack } from "./stack.js";
import { drawVariables } from "./variables.js";

/** @typedef {{goTo: (place: Place) => void, debugEnd: () => void}} Links */

const MAX_CALLS = 3;
const LAST_CHARS = 5000;
const LIMITS_OF_LENGTH = ["steps", "deadlineSeconds"];
const HINT =
  "To see the stack and the heap, step in, or set a breakpoint and continue. " +
  "The letters on the buttons are their keys, and Shift goes backwards. Esc leaves the editor.";

/** @param {Fields} result @param {boolean} full @param {Links} links @returns {Content[]} */
export function drawRun(result, full, links) {
  const { status, output, variables } = result;
  return [
    linked(ending(result, full, links)),
    status === "runtimeError" && row(button("Debug at the error", links.debugEnd)),
    output ? listing("Output", output, "output.txt") : outputCard(""),
    status === "ok" &&
      table("Variables", variables, [
        ["Scope", ({ scope }) => scope ?? "global"],
        ["Name", ({ name }) => name],
        ["Value", ({ value }) => value],
      ]),
    h("p", { class: "help" }, HINT),
  ];
}

/** @param {Fields} result @param {boolean} full @param {Links} links */
function ending({ error, frames, isTrial }, full, { goTo }) {
  if (!error)
    return notice("yes", `The program ran to its end${full ? ", on the full budget" : ""}.`);
  if (isTrial) {
    const text =
      "Stopped early: a run made as you type has a small budget. Press Run for the full one.";
    return notice("warning", text, h("div", { class: "hint" }, `Here ${error.message}.`));
  }
  return failure(error, frames, goTo);
}

/**
 * A limit is a warning, since a correct program can meet one.
 * @param {Fields} error @param {Fields[]} frames @param {Links["goTo"]} goTo
 */
function failure(error, frames, goTo) {
  const severity = error.limit ? "warning" : "error";
  const message = error.limit ? `stopped at a limit, as ${error.message}` : error.message;
  const made = remark({ ...error, severity, message }, goTo);
  if (frames.length) made.lastElementChild?.append(calls(frames, goTo));
  return made;
}

/**
 * @param {Fields} stop @param {Fields} before What changes are marked against.
 * @param {boolean} isListing @param {Links} links @returns {Content[]}
 */
export function drawStop(stop, before, isListing, { goTo }) {
  const { inScope, outOfScope } = drawVariables(stop, isListing);
  const memory = h(
    "div",
    { class: "memory" },
    h("div", { class: "stack" }, drawStack(stop, before), outputCard(stop.output)),
    h("div", { class: "stack" }, inScope, outOfScope, drawHeap(stop, before)),
  );
  return [linked(caption(stop, goTo)), memory];
}

/** @param {Fields} stop @param {Links["goTo"]} goTo */
function caption({ step, line, address, frames, status, error }, goTo) {
  const lead = `Step ${step.toLocaleString("en")}: `;
  if (LIMITS_OF_LENGTH.includes(error?.limit)) {
    const advice = "Press Run, which goes much further, or step back, or give it less work.";
    const text = "the debugger has reached its limit, and the program has not ended yet. ";
    return notice("warning", lead, text, advice, calls(frames, goTo));
  }
  if (error) {
    const hint = `${lead}the run ends here; ${error.hint ?? "step back to see why"}.`;
    return failure({ ...error, hint }, frames, goTo);
  }
  if (status === "ok") return notice("yes", lead, "the program has ended.");
  const place = `before line ${line}${address ? `, address ${address}` : ""}.`;
  return notice("note", lead, place, calls(frames, goTo));
}

/** Among remarks, a button looks like a link. @param {Content} content */
function linked(content) {
  return h("div", { class: "remarks" }, content);
}

/** Each is a link to where it was made. @param {Fields[]} frames @param {Links["goTo"]} goTo */
function calls(frames, goTo) {
  if (!frames.length) return h("div", { class: "hint" }, "No call is in progress.");
  const shown = frames
    .slice(-MAX_CALLS)
    .map(({ method, line, column }, at) => [
      at > 0 && " › ",
      button(`${method} (line ${line})`, () => goTo({ line, column })),
    ]);
  const skipped = frames.length > MAX_CALLS && "… › ";
  return h("div", { class: "hint" }, `${counted(frames.length, "call")}: `, skipped, shown);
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
