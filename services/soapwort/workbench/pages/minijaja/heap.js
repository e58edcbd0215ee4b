/** The heap's blocks in order of address, with what the last move did to them. */

import { card, h } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";

const MAX_BLOCKS = 12;
const MAX_CELLS = 24;
const MAX_NAMES = 4;

/** @param {Fields} stop @param {Fields} before */
export function drawHeap(stop, before) {
  const old = new Map(blocksOf(before).map((block) => [block.address, block]));
  const blocks = blocksOf(stop);
  if (![...old.values(), ...blocks].some((block) => block.references)) {
    return card("Heap", null, h("p", {}, "No arrays."));
  }
  const freed = freedAmong(blocks, [...old.values()]);
  const changed = blocks.findIndex(
    (block) => block.cells !== (old.get(block.address)?.cells ?? null),
  );
  const drawn = excerpt(blocks, changed, MAX_BLOCKS, (block) => {
    if (!block.references) return drawHole(block, freed.has(block));
    const was = old.get(block.address);
    const isSame = was?.references && was.length === block.length;
    return drawBlock(block, isSame ? was : undefined, stop.quadruplets);
  });
  return card("Heap", null, h("div", { class: "scroller heap", tabindex: 0 }, drawn));
}

/** An array of no cells takes no room. @param {Fields} stop @returns {Fields[]} */
function blocksOf(stop) {
  return stop.heapBlocks.filter((/** @type {Fields} */ block) => block.length);
}

/** The holes that lie within no earlier hole. @param {Fields[]} blocks @param {Fields[]} old */
function freedAmong(blocks, old) {
  const holes = old.filter((block) => !block.references);
  const end = (/** @type {Fields} */ block) => block.address + block.length;
  const wasFree = (/** @type {Fields} */ block) =>
    holes.some((hole) => hole.address <= block.address && end(block) <= end(hole));
  return new Set(blocks.filter((block) => !block.references && !wasFree(block)));
}

/** @param {Fields} block @param {boolean} isFreed */
function drawHole({ address, length }, isFreed) {
  const text = `@${address}: ${counted(length, "free cell")} `;
  return h("div", { class: "hole" }, text, isFreed && h("mark", {}, "freed"));
}

/** @param {Fields} block @param {Fields | undefined} was @param {Fields[]} quadruplets */
function drawBlock(block, was, quadruplets) {
  const owners = quadruplets.filter(({ value }) => value === `@${block.address}`);
  const names = owners.slice(0, MAX_NAMES).map(({ name }) => name ?? "ω");
  const references = counted(block.references, "reference");
  const [cells, old] = [cellsOf(block), cellsOf(was ?? block)];
  const changed = cells.findIndex((cell, at) => cell !== old[at]);
  const drawCell = (/** @type {string} */ value, /** @type {number} */ index) =>
    value === old[index]
      ? h("span", { class: "cell" }, h("small", {}, index), value)
      : h("mark", { class: "cell", title: `was ${old[index]}` }, h("small", {}, index), value);
  const head = [
    h("b", {}, `@${block.address} ${names.join(", ")}: `),
    was && was.references !== block.references ? h("mark", {}, references) : references,
    !was && [" ", h("mark", {}, "new")],
  ];
  const drawn = excerpt(cells, changed, MAX_CELLS, drawCell, block.length);
  return h("div", { class: "block" }, h("div", {}, head), h("div", { class: "cells" }, drawn));
}

/** The server gives only the first cells of a long array. @param {Fields} block @returns {string[]} */
function cellsOf({ cells }) {
  return cells.match(/[-\w]+/g);
}

/**
 * Draws some items around one of them, and counts those that are left out on each side.
 * @template Item
 * @param {Item[]} items @param {number} centre @param {number} most
 * @param {(item: Item, index: number) => Content} draw
 */
function excerpt(items, centre, most, draw, count = items.length) {
  const first = Math.max(0, Math.min(centre - most / 2, items.length - most));
  const shown = items.slice(first, first + most);
  const gap = (/** @type {number} */ left) =>
    left > 0 && h("span", { class: "help" }, `… ${left.toLocaleString("en")} more`);
  return [
    gap(first),
    shown.map((item, at) => draw(item, first + at)),
    gap(count - first - shown.length),
  ];
}
