/** An LL or LR table as a grid. */

import { button, code, h } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";
import { causesOf, KINDS, keyOf, openConflict } from "./conflicts.js";
import { hasTable, isLr, methodName, requestOf, written } from "./grammars.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Column} from "../../ui/table.js" */

const MAX_STATES = 1500;
const MAX_COLUMNS = 1000;
const LEGEND =
  "s4 shifts and goes to state 4; r2 reduces by production 2; a bare number is a goto.";

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawVerdict(values, call, inputs) {
  const name = methodName(values);
  if (values.method === "cyk") return notice("note", "A CYK table is made for a text: see Parse.");
  if (!hasTable(values.method)) return notice("note", `${name} needs no table.`);
  const { conflictCount, conflicts, stateCount } = await summaryOf(values, call);
  const states = stateCount !== null && ` It has ${counted(stateCount, "state")}.`;
  if (!conflictCount) return verdict(true, `The ${name} table has no conflict.`, states);
  const explain = button("Explain", () => openConflict(inputs, conflicts[0]));
  const found = `The ${name} table has ${counted(conflictCount, "conflict")}.`;
  const causes = new Set((await causesOf(conflicts, values, call)).map(({ name }) => name));
  const why = causes.size > 0 && ` The grammar has ${new Intl.ListFormat("en").format(causes)}.`;
  return verdict(false, found, states, why, " ", explain);
}

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawTable(values, call, inputs) {
  if (!hasTable(values.method)) return null;
  const built = await wholeTable(values, call);
  return [
    built.tooLarge ?? grid(built, values, inputs),
    optional("Conflicts", built.conflicts, [
      ["Kind", (conflict) => button(KINDS[conflict.kind], () => openConflict(inputs, conflict))],
      [isLr(values.method) ? "State" : "Row", ({ row }) => row],
      ["On", ({ symbol }) => symbol],
      ["Between", ({ items }) => items.join("\n")],
    ]),
    optional("Contexts", built.contexts, [
      ["Row", ({ row }) => row],
      ["Followed by", ({ follow }) => follow.join(" | ")],
    ]),
    optional("Settled by precedence", built.resolutions, [
      ["State", ({ state }) => state],
      ["On", ({ symbol }) => symbol],
      ["Production", ({ production }) => written(built.productions[production - 1])],
      ["Outcome", ({ outcome }) => outcome],
    ]),
  ];
}

/**
 * The size is asked first, because a large table would be tens of megabytes. Its summary then
 * stands in, with a notice in `tooLarge`.
 * @param {Values} values @param {Call} call @returns {Promise<Fields>}
 */
export async function wholeTable(values, call) {
  const summary = await summaryOf(values, call);
  if (summary.stateCount <= MAX_STATES) return call("Parser.BuildTable", requestOf(values));
  return { ...summary, tooLarge: tooLarge(counted(summary.stateCount, "state")) };
}

/** @param {Values} values @param {Call} call */
function summaryOf(values, call) {
  return call("Parser.BuildTable", { ...requestOf(values), summaryOnly: true });
}

/** @param {string} size */
function tooLarge(size) {
  const text = `It has ${size}, which is too many to show here. The command `;
  return notice("note", text, code("soapwort parser build-table"), " lists them.");
}

/** @param {string} title @param {Fields[]} items @param {Column<Fields>[]} columns */
function optional(title, items, columns) {
  return items.length > 0 && table(title, items, columns);
}

/** @param {Fields} built @param {Values} values @param {Inputs} inputs */
function grid(built, values, inputs) {
  const { cells, productions, itemSets } = /** @type {Record<string, Fields[]>} */ (built);
  const symbols = columnSymbols(cells, productions);
  if (symbols.length > MAX_COLUMNS) return tooLarge(counted(symbols.length, "column"));
  const entries = Map.groupBy(cells, keyOf);
  const lr = isLr(values.method);

  /** @param {string} row @param {string} symbol */
  function cell(row, symbol) {
    const actions = entries.get(keyOf({ row, symbol }))?.map((each) => actionOf(each, productions));
    if (!actions || actions.length === 1) return actions?.[0];
    const label = `Conflict in ${row} on ${symbol}: ${actions.join(" or ")}`;
    const opener = button(
      actions.join(lr ? "/" : "\n"),
      () => openConflict(inputs, { row, symbol }),
      label,
    );
    opener.classList.add("conflict");
    return opener;
  }

  /** @type {Column<string>[]} */
  const columns = symbols.map((symbol) => [symbol, (row) => cell(row, symbol)]);
  const heads =
    values.method === "ll1" ? productions.map(({ head }) => head) : cells.map(({ row }) => row);
  const rows = lr ? itemSets.map(({ state }) => String(state)) : [...new Set(heads)];
  const made = table(`${methodName(values)} table`, rows, [
    [lr ? "State" : "Row", (row) => row],
    ...columns,
  ]);
  made.classList.add("grid");
  if (lr) made.append(h("p", { class: "help" }, LEGEND));
  return made;
}

/** Terminals as the grammar has them, then $, then the gotos. @param {Fields[]} cells @param {Fields[]} productions */
function columnSymbols(cells, productions) {
  const gotos = new Set(productions.map(({ head }) => head));
  const terminals = productions.flatMap(({ body }) => body).filter((each) => !gotos.has(each));
  const order = new Map([...new Set([...terminals, "$", ...gotos])].map((each, at) => [each, at]));
  // The lookahead of LL(k) is several terminals.
  const rank = (/** @type {string} */ symbol) =>
    order.get(symbol) ?? order.get(symbol.split(" ")[0]) ?? 0;
  const used = [...new Set(cells.map(({ symbol }) => symbol))];
  return used.sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
}

/** @param {Fields} entry @param {Fields[]} productions */
function actionOf({ action, target }, productions) {
  if (action === "predict") return written(productions[target - 1]);
  if (action === "accept") return "acc";
  return `${action === "goto" ? "" : action[0]}${target}`;
}
