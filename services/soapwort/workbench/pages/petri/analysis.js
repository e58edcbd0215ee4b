/** What a net can and cannot do. Each witness is a firing sequence, which a click replays. */

import { button } from "../../ui/dom.js";
import { badge, notice, verdict } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";
import { markingText } from "./game.js";

/** @import {Call} from "../../bench/view.js" */
/** @import {Moves} from "../common/moves.js" */

const MAX_NAMED = 12;
const REPLAYED_LOOPS = 3;

/** @param {Values} values @param {Call} call @param {Moves} moves */
export async function drawAnalysis({ net }, call, moves) {
  const result = await call("Petri.Analyze", { net: { text: net } });
  const link = (/** @type {Fields | null} */ witness) =>
    witness && button(when(witness.sequence), () => moves.replay(witness.sequence));
  const whole = (/** @type {Fields | null} */ witness) =>
    witness && when(witness.sequence, Infinity);
  return [
    boundVerdict(result, moves),
    deadlockVerdict(result, moves),
    liveVerdict(result),
    table("Places", result.places, [
      ["Place", ({ name }) => name],
      ["Tokens", ({ tokens }) => tokens],
      ["Capacity", ({ capacity }) => capacity],
      ["Bound", ({ bound, bounded }) => bound ?? (bounded === "no" ? "ω" : "unknown")],
      ["Fullest", ({ witness }) => link(witness), ({ witness }) => whole(witness)],
    ]),
    table("Transitions", result.transitions, [
      ["Transition", ({ name }) => name],
      [
        "Enabled",
        ({ enabledAfter, dead }) => link(enabledAfter) ?? WITHOUT_WITNESS[dead],
        ({ enabledAfter, dead }) => whole(enabledAfter) ?? WITHOUT_WITNESS[dead],
      ],
      ["Live", ({ live }) => (live === "unknown" ? live : badge(live === "yes", live))],
      ["Lost for ever", ({ lostAfter }) => link(lostAfter), ({ lostAfter }) => whole(lostAfter)],
    ]),
  ];
}

/** By whether the transition is dead. @type {Values} */
const WITHOUT_WITNESS = { yes: "never", no: "beyond the search", unknown: "unknown" };

/** @param {Values} values @param {Call} call @param {Moves} moves */
export async function drawReach({ net, marking, atLeast }, call, moves) {
  if (!marking.trim()) return notice("note", "Name the places and their tokens, above.");
  const result = await call("Petri.Reach", {
    net: { text: net },
    marking,
    atLeast: Boolean(atLeast),
  });
  const { reachable, witness } = result;
  const goal = `${atLeast ? "at least " : ""}${markingText(result.goal)}`;
  if (witness) {
    const text = `The net has ${markingText(result.marking)} ${when(witness.sequence)}.`;
    return verdict(true, text, replayButton(witness.sequence, moves));
  }
  if (reachable === "yes") return verdict(true, `It can have ${goal}, beyond the search.`);
  if (reachable === "no") return verdict(false, `It can never have ${goal}.`);
  return notice("warning", `Unknown: the net is unbounded, and the search did not meet ${goal}.`);
}

/** @param {Fields} result @param {Moves} moves */
function boundVerdict({ bounded, bound, markings, growth }, moves) {
  if (bounded) return verdict(true, `Bounded by ${bound}, with ${counted(markings, "marking")}.`);
  if (!growth) return verdict(false, "Unbounded.");
  const { prefix, loop, places } = growth;
  const text = `Unbounded: ${when(prefix.sequence)}, repeating ${named(loop)} keeps adding to ${named(places)}.`;
  const sequence = [prefix.sequence, ...Array(REPLAYED_LOOPS).fill(loop)].flat();
  return verdict(false, text, replayButton(sequence, moves));
}

/** @param {Fields} result @param {Moves} moves */
function deadlockVerdict({ deadlock, deadlockWitness: witness }, moves) {
  if (deadlock === null) return notice("warning", "Whether it can deadlock is unknown.");
  if (!deadlock) return verdict(true, "No deadlock.");
  if (!witness) return verdict(false, "It can deadlock, further away than the search went.");
  return verdict(
    false,
    `It deadlocks ${when(witness.sequence)}.`,
    replayButton(witness.sequence, moves),
  );
}

/** @param {Fields} result */
function liveVerdict({ live }) {
  if (live === "unknown") return notice("warning", "Whether it is live is unknown.");
  if (live === "yes") return verdict(true, "Live: every transition can always fire again.");
  return verdict(false, "Not live: some transition can be lost for ever.");
}

/** @param {string[]} sequence @param {Moves} moves */
function replayButton(sequence, moves) {
  return button("Replay", () => moves.replay(sequence));
}

/** @param {string[]} sequence */
function when(sequence, limit = MAX_NAMED) {
  return sequence.length ? `after ${named(sequence, limit)}` : "at the start";
}

/** @param {string[]} names */
function named(names, limit = MAX_NAMED) {
  const rest = names.length > limit ? `, … (${names.length.toLocaleString("en")} in all)` : "";
  return names.slice(0, limit).join(", ") + rest;
}
