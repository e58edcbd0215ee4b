/** A student's own compiler, tested by what its listings do. The compiler itself never runs here. */

import { row } from "../ui/dom.js";
import { manyTab } from "./compiler/many.js";
import { oneTab } from "./compiler/one.js";

/** @import {Example, Page} from "../bench/page.js" */

export const summary = "Does your compiler's JajaCode do what the MiniJaJa program does?";

/** @type {Example[]} */
export const examples = [
  {
    name: "A listing with a mistake",
    values: { tab: "one" },
    files: { source: "compiler/programs/area.mjj", code: "compiler/team/area.jjc" },
  },
  {
    name: "Other code, just as right",
    values: { tab: "one" },
    files: { source: "compiler/programs/countdown.mjj", code: "compiler/team/countdown.jjc" },
  },
  {
    name: "A program to refuse",
    values: { tab: "one" },
    files: { source: "compiler/programs/ill-typed.mjj" },
  },
];

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const omega = inputs.toggle("omega", "Read ω as 0");
  const tabs = inputs.tabs([
    ["one", "One program", oneTab(page)],
    ["many", "Many programs", manyTab(page)],
  ]);
  tabs.append(row(omega));
  return tabs;
}
