/** Sending a graph, and showing how it was read. */

import { counted } from "../../ui/words.js";
import { callWithExtras, picture } from "../common/pictures.js";

/** @import {Call} from "../../bench/view.js" */

const MAX_LISTED = 200;

/** @param {Values} values */
function graphOf({ graph, format, direction, sort }) {
  const directed = direction === "written" ? null : direction === "directed";
  const chosen = format === "any" ? null : format;
  return { text: graph, format: chosen, directed, sort: sort ? true : null };
}

/**
 * Gives the operation's result, and its picture as `drawn`.
 * @param {Values} values @param {Call} call @param {string} operation @param {Fields} fields
 * @param {Fields} [extras] Asked for only if the graph can be drawn.
 */
export async function ask(values, call, operation, fields = {}, extras) {
  const request = { graph: graphOf(values), ...fields };
  const wanted = { export: "svg", ...extras };
  const result = await callWithExtras(call, `Graph.${operation}`, request, wanted);
  const { directed, nodeCount, edgeCount } = result.graph;
  const size = `${counted(nodeCount, "node")} and ${counted(edgeCount, "edge")}`;
  const title = `${directed ? "A directed" : "An undirected"} graph of ${size}`;
  return { result, drawn: picture(title, result.picture) };
}

/** A summary is the smallest reply that says how the graph was read. @param {Values} values @param {Call} call */
export async function isDirected(values, call) {
  const request = { graph: graphOf(values), summaryOnly: true };
  return (await call("Graph.SearchBreadthFirst", request)).graph.directed;
}

/** Some names within a sentence, which a long list would bury. @param {string[]} names */
export function listed(names, between = ", ") {
  const more = names.length - MAX_LISTED;
  const rest = more > 0 ? `${between}… (${more.toLocaleString("en")} more)` : "";
  return names.slice(0, MAX_LISTED).join(between) + rest;
}

/** @param {string[]} nodes */
export function edgesAlong(nodes) {
  return nodes.slice(1).map((target, at) => ({ source: nodes[at], target }));
}

/** An undirected edge is drawn once, from either end. @param {Fields[]} edges @param {boolean} directed */
export function asDrawn(edges, directed) {
  return edges.flatMap(({ source, target }) => [
    { source, target },
    ...(directed ? [] : [{ source: target, target: source }]),
  ]);
}
