/** What can be said of a graph as a whole. */

import { button } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";
import { asDrawn, ask, edgesAlong, isDirected, listed } from "./asking.js";

/** @import {Draw} from "../../bench/view.js" */
/** @import {picture} from "../common/pictures.js" */

/** @type {Draw} */
export async function drawGraph(values, call) {
  const { result, drawn } = await ask(values, call, "Inspect");
  return [
    drawn,
    table("Edges as read", result.edges, [
      ["From", ({ source }) => source],
      ["To", ({ target }) => target],
      ["Weight", ({ weight }) => weight],
    ]),
  ];
}

/** @type {Draw} */
export async function drawOrder(values, call) {
  if (!(await isDirected(values, call))) {
    return notice("note", "Only a directed graph has an order. Write arrows, or choose Directed.");
  }
  const { result, drawn } = await ask(values, call, "SortTopologically");
  const { acyclic, cycle, order } = result;
  if (!acyclic) {
    drawn.light({ nodes: cycle, edges: edgesAlong(cycle) });
    return [
      verdict(false, `There is no order, because of the cycle ${listed(cycle, " → ")}.`),
      drawn,
    ];
  }
  return [
    verdict(true, `A topological order is ${listed(order)}.`),
    drawn,
    table("Order", /** @type {string[]} */ (order), [
      ["Place", (_, at) => at + 1],
      ["Node", (node) => node],
    ]),
  ];
}

/** @type {Draw} */
export async function drawComponents(values, call) {
  const strong = !values.weak && (await isDirected(values, call));
  const { result, drawn } = await ask(values, call, "FindComponents", { strong });
  const kind = strong ? "strongly connected" : "connected";
  return [
    notice("note", `It has ${counted(result.componentCount, `${kind} component`)}.`),
    drawn,
    componentTable("Components", result.components, drawn),
  ];
}

/** @type {Draw} */
export async function drawBlocks(values, call) {
  const { result, drawn } = await ask(values, call, "FindBiconnectedComponents");
  const { biconnected, articulationPoints: nodes, bridges } = result;
  drawn.light({ nodes, edges: asDrawn(bridges, false) });
  const names = bridges.map((/** @type {Fields} */ { source, target }) => `${source} – ${target}`);
  return [
    verdict(
      biconnected,
      biconnected ? "It is biconnected." : "It is not biconnected.",
      ` Articulation points: ${listed(nodes) || "none"}. Bridges: ${listed(names) || "none"}.`,
    ),
    drawn,
    componentTable("Biconnected components", result.components, drawn),
  ];
}

/** @param {string} title @param {Fields[]} components @param {ReturnType<typeof picture>} drawn */
function componentTable(title, components, drawn) {
  const light = (/** @type {number} */ at) => {
    drawn.light({ nodes: components[at].nodes });
    made.mark(at);
  };
  const made = table(title, components, [
    ["Number", (_, at) => button(`#${at + 1}`, () => light(at))],
    ["Size", ({ nodeCount }) => nodeCount],
    ["Nodes", ({ nodes }) => nodes.join(", ")],
  ]);
  return made;
}

/** @type {Draw} */
export async function drawPlanarity(values, call) {
  const { result, drawn } = await ask(values, call, "CheckPlanarity");
  if (result.planar) {
    return [
      verdict(true, "It is planar: it can be drawn with no crossing."),
      drawn,
      table("Embedding", result.embedding, [
        ["Node", ({ node }) => node],
        ["Neighbours, clockwise", ({ neighbours }) => neighbours.join(", ")],
      ]),
    ];
  }
  const { kind, corners, paths } = result.subdivision;
  const proof = `The part below is a subdivision of ${kind}, with the corners ${listed(corners)}.`;
  return [
    verdict(false, `It is not planar. ${proof}`),
    drawn,
    table("Paths between the corners", paths, [["Path", ({ nodes }) => nodes.join(" – ")]]),
  ];
}
