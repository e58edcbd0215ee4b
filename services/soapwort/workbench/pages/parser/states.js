/** The LR automaton, and its item sets. */

import { diagram } from "../../ui/diagram.js";
import { button } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";
import { isLr, methodName, requestOf, withinLimits } from "./grammars.js";
import { wholeTable } from "./tables.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */

// A larger automaton takes seconds to lay out, and cannot be read.
const MAX_DRAWN = 80;

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawStates(values, call, inputs) {
  if (!isLr(values.method)) {
    const change = button("Use LALR(1)", () => inputs.set({ method: "lalr1" }));
    return notice("note", `${methodName(values)} has no LR states. `, change);
  }
  const { itemSets, cells, conflicts, tooLarge } = await wholeTable(values, call);
  if (tooLarge) return tooLarge;
  const request = { ...requestOf(values), summaryOnly: true, export: "svg" };
  const exported =
    itemSets.length <= MAX_DRAWN && (await withinLimits(call("Parser.BuildTable", request)));
  const title = `${methodName(values)} automaton: ${counted(itemSets.length, "state")}`;
  const drawn = exported && diagram(title, exported.picture);
  const moves = Map.groupBy(
    /** @type {Fields[]} */ (cells).filter(({ action }) => action === "shift" || action === "goto"),
    ({ row }) => Number(row),
  );
  const clashing = new Set(conflicts.map((/** @type {Fields} */ { row }) => Number(row)));

  /** @param {number} state */
  function visit(state) {
    sets.mark(state);
    if (drawn) drawn.light({ nodes: [`I${state}`] });
  }

  const link = (/** @type {Fields} */ { symbol, target }, /** @type {number} */ at) => [
    at > 0 && ", ",
    button(`${symbol} → I${target}`, () => visit(target)),
  ];
  const sets = table("Item sets", itemSets, [
    ["State", ({ state }) => `I${state}${clashing.has(state) ? "\nconflict" : ""}`],
    ["Items", ({ items }) => items.join("\n")],
    ["Moves", ({ state }) => moves.get(state)?.map(link)],
  ]);
  if (!drawn) return [notice("note", `${title}. That is too large to draw.`), sets];
  const names = itemSets.map((/** @type {Fields} */ { state }) => `I${state}`);
  drawn.onClick(names, "Show", (name) => visit(Number(name.slice(1))));
  return [drawn, sets];
}
