/** A machine written out, for a paper, a hand-out or another program. */

import { row } from "../../ui/dom.js";
import { listing } from "../../ui/listing.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */

/** @type {Record<string, [title: string, suffix: string]>} */
const FORMATS = {
  tikz: ["TikZ picture", "tex"],
  svg: ["SVG picture", "svg"],
  dot: ["Graphviz picture", "dot"],
  jflap: ["JFLAP file", "jff"],
  table: ["Plain text", "txt"],
  markdown: ["Markdown table", "md"],
  latex: ["LaTeX table", "tex"],
};

/** The choice of `format`. @param {Inputs} inputs @param {Content} [more] */
export function exportControls(inputs, more) {
  const titles = Object.entries(FORMATS).map(([name, [title]]) => [name, title]);
  return row(more, inputs.choice("format", "Write as", Object.fromEntries(titles)));
}

/** @param {Call} call @param {string} operation @param {Fields} request @param {string} format */
export async function exportListing(call, operation, request, format) {
  const { text } = await call(operation, { ...request, to: format });
  const [title, suffix] = FORMATS[format];
  return listing(title, text, `machine.${suffix}`);
}
