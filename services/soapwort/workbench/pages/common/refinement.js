/** Minimisation by steps, for finite automata and for Mealy and Moore machines. */

import { code } from "../../ui/dom.js";
import { stepper } from "../../ui/stepper.js";
import { table } from "../../ui/table.js";
import { setOf } from "../../ui/words.js";

/** @import {Lightable, Parts} from "../../ui/diagram.js" */

const MAX_NAMED = 12;

/**
 * @typedef {{caption: Content, lit: string[], round: number | null}} Step
 * @typedef {object} Refinement
 * @property {Fields[]} rounds As in a reply. Each split has a `label`.
 * @property {Step[]} opening The steps up to the first partition.
 * @property {Fields[]} states Those of the minimal machine, with their `members`.
 */

/**
 * @param {Refinement} refinement
 * @param {Lightable} source The machine whose states the rounds name.
 * @param {{reveal: (parts: Parts | null) => void}} minimal
 */
export function stepRefinement({ rounds, opening, states }, source, minimal) {
  const working = table("Partition refinement", rounds, [
    ["Round", ({ number }) => number],
    ["Blocks", ({ blocks }) => blocksText(blocks)],
  ]);
  const splits = rounds.flatMap(({ splits }, round) =>
    splits.map((/** @type {Fields} */ { block, label, parts }) => ({
      round,
      lit: block.states,
      caption: [code(label), ` splits ${setOf(block.states)} into ${blocksText(parts)}.`],
    })),
  );
  const steps = [...opening, ...splits];
  const show = (/** @type {number} */ at) => {
    const step = steps[at];
    source.light({ nodes: step?.lit });
    minimal.reveal(step ? {} : null);
    working.mark(step?.round ?? null);
    return step?.caption ?? conclusion(states);
  };
  return { controls: stepper(steps.length + 1, show), working };
}

/** @param {string[]} names @param {string} reason @returns {Step[]} */
export function leavingOut(names, reason) {
  const caption = `Left out, since ${reason}: ${setOf(names)}.`;
  return names.length ? [{ caption, lit: names, round: null }] : [];
}

/** @param {Fields[]} blocks */
export function blocksText(blocks) {
  return blocks.map(({ states }) => setOf(states)).join(" ");
}

/** The two pictures may use one name for different states, so it says which is which. @param {Fields[]} states */
function conclusion(states) {
  const made = states.map(({ name, members }) =>
    members.length ? `${setOf(members)} is ${name}` : `${name} is the dead state`,
  );
  const listed = made.length > MAX_NAMED ? "" : `: ${made.join(", ")}`;
  return `No block can be split further, so each becomes one state${listed}.`;
}
