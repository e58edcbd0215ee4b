/** The searches that start from a node. */

import { columns, h } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { stepper } from "../../ui/stepper.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";
import { asDrawn, ask, edgesAlong, listed } from "./asking.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call, Draw} from "../../bench/view.js" */
/** @import {picture} from "../common/pictures.js" */

const LOW =
  "Nodes are numbered as they are met. Low is the least number among the node itself and the " +
  "nodes that a back edge from its subtree reaches.";

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawDepthFirst(values, call, inputs) {
  const { result, drawn } = await ask(values, call, "SearchDepthFirst", startOf(values));
  drawn.onClick(nodesOf(result.visits), "Start from", (start) => inputs.set({ start }));
  const visits = table("Visits", result.visits, [
    ["Node", ({ node }) => node],
    ["Times", ({ discovered, finished }) => `${discovered}/${finished}`],
    ["Number", ({ number }) => number],
    ["Low", ({ low }) => `${low} (${result.visits[low - 1].node})`],
    ["Parent", ({ parent }) => parent],
  ]);
  if (result.visits.length) visits.append(h("p", { class: "help" }, LOW));
  const edges = table("Kinds of edges", result.edges, [
    ["From", ({ source }) => source],
    ["To", ({ target }) => target],
    ["Kind", ({ kind }) => kind],
  ]);
  const cycles = result.acyclic ? "no back edge, so no cycle" : "a back edge, so a cycle";
  const end = `${counted(result.treeCount, "tree")}, and ${cycles}. Click a node to start from it.`;
  const tell = (/** @type {Fields} */ { discovered }) => ` at time ${discovered}.`;
  return [walk(result, drawn, visits, tell, end), drawn, columns(visits, edges)];
}

/** @type {Draw} */
export async function drawBreadthFirst(values, call) {
  const extras = { explain: true };
  const { result, drawn } = await ask(values, call, "SearchBreadthFirst", startOf(values), extras);
  const visits = table("Visits", result.visits, [
    ["Node", ({ node }) => node],
    ["Level", ({ level }) => level],
    ["Parent", ({ parent }) => parent],
    ["Queue afterwards", ({ queue }) => (result.picture ? queue.join(", ") : "not listed")],
  ]);
  const missed = result.unreached.length ? `, but not ${listed(result.unreached)}` : "";
  const end = `The search reaches ${counted(result.reachedCount, "node")}${missed}.`;
  const tell = (/** @type {Fields} */ { level, queue }) =>
    ` at level ${level}. The queue is then ${listed(queue) || "empty"}.`;
  return [walk(result, drawn, visits, tell, end), drawn, visits];
}

/**
 * Steps through a search's visits, as its tree grows.
 * @param {Fields} result @param {ReturnType<typeof picture>} drawn @param {ReturnType<typeof table>} rows
 * @param {(visit: Fields) => string} tell Ends a visit's caption. @param {string} end
 */
function walk({ visits, graph, picture }, drawn, rows, tell, end) {
  if (!picture) return notice("note", end);
  return stepper(visits.length + 1, (at) => {
    const visit = visits[at];
    const seen = visits.slice(0, at + 1);
    const edges = (/** @type {Fields[]} */ some) =>
      asDrawn(
        some.flatMap(({ parent, node }) =>
          parent === null ? [] : { source: parent, target: node },
        ),
        graph.directed,
      );
    drawn.reveal(visit ? { nodes: nodesOf(seen), edges: edges(seen) } : null);
    drawn.light(visit ? { nodes: [visit.node], edges: edges([visit]) } : { edges: edges(seen) });
    rows.mark(at);
    if (!visit) return end;
    const how = visit.parent === null ? "is a root," : `is reached from ${visit.parent}`;
    return `${visit.node} ${how}${tell(visit)}`;
  });
}

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawPaths(values, call, inputs) {
  const fields = { ...startOf(values), target: values.target.trim() || null };
  const { result, drawn } = await ask(values, call, "FindShortestPaths", fields);
  const { distances, graph, negativeCycle, path } = result;
  const nodes = (negativeCycle ?? path)?.nodes ?? [];
  drawn.light({ nodes, edges: asDrawn(edgesAlong(nodes), graph.directed) });
  drawn.onClick(nodesOf(distances), "Go to", (target) => inputs.set({ target }));
  return [
    pathVerdict(result, fields.target),
    drawn,
    !negativeCycle &&
      table("Distances", distances, [
        ["Node", ({ node }) => node],
        ["Distance", ({ distance }) => distance],
        ["By way of", ({ parent }) => parent],
      ]),
  ];
}

/** @param {Fields} result @param {string | null} target */
function pathVerdict({ negativeCycle, path, distances, reachedCount }, target) {
  const route = (/** @type {Fields} */ { nodes, length }) =>
    `${listed(nodes, " → ")} has length ${length}.`;
  if (negativeCycle)
    return verdict(false, `No path is shortest: the cycle ${route(negativeCycle)}`);
  if (path) return verdict(true, route(path));
  if (target) return verdict(false, `No path leads to ${target}.`);
  const reached = `${counted(reachedCount, "node")} can be reached`;
  return distances.length > 0 && notice("note", `${reached}. Click one to see the path to it.`);
}

/** @param {Values} values */
function startOf({ start }) {
  return { start: start.trim() || null };
}

/** @param {Fields[]} rows @returns {string[]} */
function nodesOf(rows) {
  return rows.map(({ node }) => node);
}
