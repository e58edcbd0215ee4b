/** The triangle of a CYK parse, and the grammar that it is about if that had to be converted. */

import { table } from "../../ui/table.js";
import { written } from "./grammars.js";

/** @import {Column} from "../../ui/table.js" */

/** @param {Fields} cykTable */
export function cykTables({ converted, productions, terminals, cells }) {
  /** A row for each length of span. @type {string[][]} */
  const rows = terminals.map(() => []);
  for (const { first, last, nonterminals } of cells) {
    rows[last - first].push(nonterminals.join(", ") || "∅");
  }
  /** @type {Column<string[]>[]} */
  const columns = [["Length", (_, at) => at + 1]];
  for (const [place, terminal] of terminals.entries()) {
    columns.push([terminal, (row) => row[place] ?? ""]);
  }
  const reasons = /** @type {Fields[]} */ (cells).flatMap((cell) =>
    cell.reasons.map((/** @type {Fields} */ reason) => ({ ...cell, ...reason })),
  );
  const span = (/** @type {number} */ first, /** @type {number} */ last) =>
    terminals.slice(first - 1, last).join(" ");
  const cut = (/** @type {Fields} */ { first, last, split }) =>
    split === null ? span(first, last) : `${span(first, split)} • ${span(split + 1, last)}`;
  return [
    converted &&
      table("Chomsky normal form", productions, [
        ["Number", ({ number }) => number],
        ["Production", written],
      ]),
    rows.length > 0 && table("CYK table", rows, columns),
    reasons.length > 0 &&
      table("How each cell is filled", reasons, [
        ["From", ({ first }) => first],
        ["To", ({ last }) => last],
        ["By", ({ production }) => written(productions[production - 1])],
        ["Deriving", cut],
      ]),
  ];
}
