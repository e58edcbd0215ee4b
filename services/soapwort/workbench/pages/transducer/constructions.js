/** The machine of the other kind, and the smallest one of the same kind. */

import { code, columns } from "../../ui/dom.js";
import { listing } from "../../ui/listing.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { setOf, visible, wordsOf } from "../../ui/words.js";
import { adoptButton } from "../common/adopting.js";
import { blocksText, leavingOut, stepRefinement } from "../common/refinement.js";
import { builtPicture, KINDS, kindOf, machineOf, machinePicture } from "./machines.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */

const MAX_EXPLAINED = 300;

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawConversion(values, call, inputs) {
  const machine = machineOf(values.machine, values);
  const to = (await kindOf(call, machine)) === "mealy" ? "moore" : "mealy";
  const startOutput = to === "moore" ? wordsOf(values.firstOutput)[0] : null;
  const result = await call("Automata.ConvertTransducer", { machine, to, startOutput });
  const { machine: built, droppedOutput } = result;
  return [
    droppedOutput &&
      notice(
        "note",
        "A Mealy machine cannot write the first ",
        code(visible(droppedOutput)),
        ", which comes before any input.",
      ),
    await builtPicture(call, KINDS[to], built),
    columns(builtListing(built, inputs), membersTable(built)),
  ];
}

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawMinimal(values, call, inputs) {
  const machine = machineOf(values.machine, values);
  const { machine: built, unreachable } = await call("Automata.MinimizeTransducer", { machine });
  const { kind, states } = built;
  const drawn = await builtPicture(call, `Minimal ${KINDS[kind]}`, built);
  if (states.flatMap((/** @type {Fields} */ { members }) => members).length > MAX_EXPLAINED) {
    return [drawn, columns(builtListing(built, inputs), membersTable(built))];
  }
  const source = await machinePicture(call, `The given ${KINDS[kind]}`, machine);
  const { rounds } = await call("Automata.MinimizeTransducer", { machine, explain: true });
  for (const split of rounds.flatMap((/** @type {Fields} */ round) => round.splits)) {
    split.label = visible(split.read);
  }
  const basis = kind === "moore" ? "their outputs" : "what they write for each input";
  const caption = `The states are grouped by ${basis}: ${blocksText(rounds[0].blocks)}.`;
  const opening = [
    ...leavingOut(unreachable, "no input leads there"),
    { round: 0, lit: [], caption },
  ];
  const { controls, working } = stepRefinement({ rounds, opening, states }, source, drawn);
  return [controls, columns(source, drawn), columns(working, builtListing(built, inputs))];
}

/** @param {Fields} built @param {Inputs} inputs */
function builtListing({ kind, text }, inputs) {
  const use = adoptButton("Run this machine", inputs, { machine: text, tab: "run" });
  return listing("As text", text, `machine.${kind}`, use);
}

/** @param {Fields} built */
function membersTable({ states }) {
  return table("States", states, [
    ["State", ({ name }) => name],
    ["Stands for", ({ members }) => setOf(members)],
  ]);
}
