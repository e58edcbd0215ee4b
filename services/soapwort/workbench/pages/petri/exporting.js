/** The net at its initial marking, for LaTeX or Graphviz. */

import { listing } from "../../ui/listing.js";

/** @import {Draw} from "../../bench/view.js" */

/** @type {Values} */
export const EXPORTS = { tikz: "TikZ", dot: "Graphviz" };

/** @type {Draw} */
export async function drawExport({ net, to }, call) {
  const { picture } = await call("Petri.Export", { net: { text: net }, to });
  return listing(EXPORTS[to], picture, to === "tikz" ? "net.tex" : "net.dot");
}
