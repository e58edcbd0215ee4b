/** What Check finds in a machine. A fault that a run can show is replayed with a click. */

import { button, code, h } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { counted } from "../../ui/words.js";
import { guardsText, machineOf } from "./simulator.js";

/** @import {Call} from "../../bench/view.js" */
/** @import {Editor} from "../../ui/editor.js" */
/** @import {Moves} from "../common/moves.js" */

const SHOWN_BY_A_RUN = ["competing-transitions", "stuck-choice", "endless-cycle"];

/** @param {Values} values @param {Call} call @param {Editor} editor @param {Moves} moves */
export async function drawFindings(values, call, editor, moves) {
  const result = await call("StateMachine.Check", { machine: machineOf(values) });
  const size = [
    counted(result.stateCount, "state"),
    counted(result.transitionCount, "transition"),
    `${result.complete ? "" : "at least "}${counted(result.configurationCount, "configuration")}`,
  ];
  return [
    result.verdict === "sound" &&
      verdict(true, "Every state is reached, every transition can fire, and none compete."),
    !result.complete &&
      notice("warning", "There are too many configurations to try, so faults may be missed."),
    result.findings.map((/** @type {Fields} */ each) => finding(each, editor, moves)),
    h("p", { class: "help" }, `${size.join(", ")}.`),
  ];
}

/** @param {Fields} found @param {Editor} editor @param {Moves} moves */
function finding({ kind, message, line, events, guards }, editor, moves) {
  const replay = () => moves.replay(events, { guards: guardsText(guards) });
  const run = events.length ? ["After ", code(events.join(", "))] : "At the start";
  return verdict(
    false,
    `${message[0].toUpperCase()}${message.slice(1)}.`,
    button(`Line ${line}`, () => editor.select({ line })),
    SHOWN_BY_A_RUN.includes(kind) && [button("Replay", replay), h("div", { class: "hint" }, run)],
  );
}
