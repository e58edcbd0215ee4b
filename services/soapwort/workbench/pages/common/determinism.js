/** A machine's moves as they were read, and two of them that compete. */

import { h } from "../../ui/dom.js";
import { table } from "../../ui/table.js";

/** @import {Column} from "../../ui/table.js" */

/** @param {Fields} inspected A reply of Inspect. @param {Column<Fields>[]} columns */
export function movesTable({ machine, competing, reason }, columns) {
  /** @type {Column<Fields>[]} */
  const choice = reason ? [["Choice", (_, at) => competing.includes(at + 1) && "competes"]] : [];
  return [
    h("p", {}, reason ? `Not deterministic: ${reason}.` : "Deterministic."),
    table("The moves", machine.transitions, [...columns, ...choice]),
  ];
}
