/** The reachability graph, or the coverability graph of an unbounded net. */

import { button, h } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";
import { callWithExtras, picture } from "../common/pictures.js";
import { markingText } from "./game.js";

/** @import {Call} from "../../bench/view.js" */
/** @import {Moves} from "../common/moves.js" */

const MAX_LISTED_EDGES = 20_000;

/** @param {Values} values @param {Call} call @param {Moves} moves */
export async function drawGraph(values, call, moves) {
  const net = { text: values.net };
  const { kind, nodeCount, edgeCount } = await call("Petri.BuildGraph", { net, summaryOnly: true });
  const title = `The ${kind} graph: ${counted(nodeCount, "marking")} and ${counted(edgeCount, "edge")}`;
  if (edgeCount > MAX_LISTED_EDGES) return notice("note", `${title}. That is too large to show.`);
  const result = await callWithExtras(call, "Petri.BuildGraph", { net });
  /** @type {Fields[]} */
  const edges = result.edges;
  const leaving = Map.groupBy(edges, ({ source }) => source);
  const firings = (/** @type {Fields} */ { number }) =>
    leaving
      .get(number)
      ?.map(({ transition, target }) => `${transition} → M${target}`)
      .join(", ") ?? "deadlock";
  const drawn = picture(title, result.picture);
  // A path to a marking with ω in it need not be one that can fire.
  const exact = kind === "reachability";
  const visit = (/** @type {number} */ number) => moves.replay(pathTo(number, edges));
  const names = result.nodes.map((/** @type {Fields} */ { number }) => `M${number}`);
  if (exact) drawn.onClick(names, "Go to", (name) => visit(Number(name.slice(1))));
  const hint = exact
    ? "Click a marking to see the net there."
    : "ω stands for as many tokens as one likes.";
  return [
    drawn,
    h("p", { class: "help" }, hint),
    table("Markings", result.nodes, [
      [
        "Name",
        ({ number }) => (exact ? button(names[number], () => visit(number)) : names[number]),
      ],
      ["Marking", ({ marking }) => markingText(marking)],
      ["Firings", firings],
    ]),
  ];
}

/** Markings come in breadth-first order, so the first edge into each ends a shortest path.
 * @param {number} number @param {Fields[]} edges */
function pathTo(number, edges) {
  const first = new Map(edges.toReversed().map((edge) => [edge.target, edge]));
  const path = [];
  for (let edge = first.get(number); edge?.target; edge = first.get(edge.source)) {
    path.push(edge.transition);
  }
  return path.reverse();
}
