/** The variables at a stop: those that the next instruction can name, and the others by owner. */

import { table } from "../../ui/table.js";

/** @typedef {{owner: string, name: string, value: string, inScope: boolean}} Variable */

/** @param {Fields} stop @param {boolean} isListing */
export function drawVariables(stop, isListing) {
  const variables = variablesOf(stop, isListing);
  const inScope = variables.filter((each) => each.inScope);
  const others = Map.groupBy(
    variables.filter((each) => !each.inScope),
    (each) => each.owner,
  );
  const written = (/** @type {Variable} */ { name, value }) => `${name} = ${value}`;
  return {
    inScope: table("Variables", inScope, [
      ["Scope", ({ owner }) => owner],
      ["Name", ({ name }) => name],
      ["Value", ({ value }) => value],
    ]),
    outOfScope:
      others.size > 0 &&
      table("Out of scope", [...others].reverse(), [
        ["Scope", ([owner]) => owner],
        ["Values", ([, owned]) => owned.map(written).join(", ")],
      ]),
  };
}

/** @param {Fields} stop @param {boolean} isListing @returns {Variable[]} */
function variablesOf({ quadruplets, heapBlocks, frames }, isListing) {
  /** @type {Fields[]} */
  const blocks = heapBlocks.filter((/** @type {Fields} */ block) => block.length);
  const arrays = new Map(blocks.map(({ address, cells }) => [`@${address}`, cells]));
  /** @type {Fields[]} The class's own quadruplet has no sort. */
  const named = quadruplets.filter((/** @type {Fields} */ q) => q.sort && q.kind !== "meth");
  // The compiler adds a suffix to some names, as in x@main.
  const nameOf = (/** @type {Fields} */ { name }) => (isListing ? name : name.split("@")[0]);
  const isOwnOrGlobal = (/** @type {Fields} */ { call, scope }) =>
    call === frames.length || (call === 0 && scope !== "main");
  // In a listing, a name finds its topmost quadruplet, even if that is a caller's.
  const candidates = isListing ? named : named.filter(isOwnOrGlobal);
  const found = new Map(candidates.map((entry) => [nameOf(entry), entry]));
  return named.map((entry) => ({
    owner: ownerOf(entry, frames),
    name: nameOf(entry),
    value: arrays.get(entry.value) ?? entry.value,
    inScope: isOwnOrGlobal(entry) && found.get(nameOf(entry)) === entry,
  }));
}

/** The number tells the calls of a recursion apart. @param {Fields} entry @param {Fields[]} frames */
function ownerOf({ call, scope }, frames) {
  if (call === null) return "an ended call";
  if (call === 0) return scope ?? "global";
  return `${frames[call - 1].method} #${call}`;
}
