/** Petri nets: the token game, the analysis and the graph of markings. */

import { row } from "../ui/dom.js";
import { belongTo } from "./common/belonging.js";
import { prose, tabbed } from "./common/layout.js";
import { Moves } from "./common/moves.js";
import { drawAnalysis, drawReach } from "./petri/analysis.js";
import { drawExport, EXPORTS } from "./petri/exporting.js";
import { tokenGame } from "./petri/game.js";
import { drawGraph } from "./petri/graph.js";

/** @import {Example, Page} from "../bench/page.js" */

export const summary = "Click a lit transition to fire it. Type a net, or drop a PNML file.";

/** @type {Example[]} */
export const examples = [
  {
    name: "A producer and two consumers",
    files: { net: "petri/producer-consumers.net" },
    values: { marking: "storage = 5", atLeast: "on" },
  },
  {
    name: "A vending machine",
    files: { net: "petri/vending-machine.net" },
    values: { marking: "20c" },
  },
  {
    name: "A restaurant: a deadlock",
    files: { net: "petri/restaurant.net" },
    values: { marking: "2 food ready", atLeast: "on" },
  },
  {
    name: "A mailbox: unbounded",
    files: { net: "petri/mailbox.net" },
    values: { marking: "writing + waiting + 3 mailbox" },
  },
];

/** @type {Samples} */
export const samples = {
  all: { net: { text: "marking 2 a\nt: a -> b" }, sequence: ["t"], marking: "2 b" },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const help = prose("Tokens as `marking: a + 2 b`, and each transition as `name: a -> b + 3 c`.");
  const editor = inputs.editor("net", "Net", { rows: 10, help, symbols: "→" });
  belongTo(inputs, "net", { results: ["sequence"], names: ["marking"] });
  const moves = new Moves(inputs, "sequence");
  const goal = [
    inputs.field("marking", "Marking to reach", "", { placeholder: "a + 2 b" }),
    row(inputs.toggle("atLeast", "At least these tokens")),
  ];
  const format = row(inputs.choice("to", "Format", EXPORTS));
  return tabbed(page, ["net"], editor.element, [
    ["run", "Fire", tokenGame(moves), { keys: ["sequence"], above: moves.controls }],
    ["analysis", "Analysis", (...given) => drawAnalysis(...given, moves)],
    ["graph", "Reachability graph", (...given) => drawGraph(...given, moves)],
    [
      "reach",
      "Reach a marking",
      (...given) => drawReach(...given, moves),
      { keys: ["marking", "atLeast"], above: goal },
    ],
    ["export", "Export", drawExport, { keys: ["to"], above: format }],
  ]);
}
