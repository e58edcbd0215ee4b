/** Searches, orders, components, shortest paths and planarity. */

import { row } from "../ui/dom.js";
import { belongTo } from "./common/belonging.js";
import { prose, tabbed } from "./common/layout.js";
import { drawBreadthFirst, drawDepthFirst, drawPaths } from "./graph/searches.js";
import {
  drawBlocks,
  drawComponents,
  drawGraph,
  drawOrder,
  drawPlanarity,
} from "./graph/structure.js";

/** @import {Example, Page} from "../bench/page.js" */

export const summary = "Type some edges. Every “no” comes with its proof.";

/** @type {Example[]} */
export const examples = [
  { name: "Calls between functions", files: { graph: "graphs/calls.graph" } },
  {
    name: "A build, to put in order",
    files: { graph: "graphs/build.graph" },
    values: { tab: "order" },
  },
  {
    name: "Roads, with distances",
    files: { graph: "graphs/roads.csv" },
    values: { tab: "paths", target: "Mill" },
  },
  {
    name: "A cube, as a matrix",
    files: { graph: "graphs/cube.txt" },
    values: { tab: "planarity" },
  },
  {
    name: "The Petersen graph",
    files: { graph: "graphs/petersen.graph" },
    values: { tab: "planarity" },
  },
];

const FORMATS = { any: "Any", edges: "Edges", counted: "Counted", matrix: "Matrix" };
const DIRECTIONS = { written: "As written", directed: "Directed", undirected: "Undirected" };

/** @type {Samples} */
export const samples = {
  all: { graph: { text: "a -> b -> c" } },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const help = prose("Edges such as `a -> b` or `a -- b: 3`, or CSV, a matrix, DOT or GraphML.");
  const editor = inputs.editor("graph", "Graph", { rows: 8, maxRows: 14, help, symbols: "→" });
  belongTo(inputs, "graph", { names: ["start", "target"] });
  const controls = [
    editor.element,
    row(
      inputs.choice("format", "Format", FORMATS),
      inputs.choice("direction", "Edges", DIRECTIONS),
      inputs.toggle("sort", "Sort by name"),
    ),
    inputs.field("start", "Start", "", { placeholder: "the first node" }),
  ];
  const target = inputs.field("target", "Target", "", { placeholder: "type or click a node" });
  const strong = inputs.toggle("weak", "Ignore the arrows' directions");
  return tabbed(page, ["graph", "format", "direction", "sort"], controls, [
    ["graph", "Picture", drawGraph],
    ["depth", "Depth first", (...given) => drawDepthFirst(...given, inputs), { keys: ["start"] }],
    ["breadth", "Breadth first", drawBreadthFirst, { keys: ["start"] }],
    ["order", "Order", drawOrder],
    ["components", "Components", drawComponents, { keys: ["weak"], above: strong }],
    ["blocks", "Bridges", drawBlocks],
    [
      "paths",
      "Shortest paths",
      (...given) => drawPaths(...given, inputs),
      { keys: ["start", "target"], above: row(target) },
    ],
    ["planarity", "Planarity", drawPlanarity],
  ]);
}
