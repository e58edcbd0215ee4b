/** Quilt programs, and the quilts that they sew. */

import { listing } from "../ui/listing.js";
import { counted } from "../ui/words.js";
import { prose, tabbed } from "./common/layout.js";
import { picture } from "./common/pictures.js";

/** @import {Example, Page} from "../bench/page.js" */
/** @import {Draw} from "../bench/view.js" */

export const summary = "A small functional language, whose values are quilts.";

/** @type {Example[]} */
export const examples = [
  { name: "A pinwheel", files: { program: "quilt/pinwheel.quilt" } },
  { name: "The three pieces", values: { program: "sew(a, b, C)" } },
  { name: "A sampler", files: { program: "quilt/sampler.quilt" } },
  { name: "A mistake: sides that differ", values: { program: "sew(a, pile(b, b))" } },
];

// Past this a square is a few pixels wide, and the browser is slow to paint them all.
const MAX_DRAWN_SQUARES = 20_000;

/** @type {Samples} */
export const samples = {
  all: { program: "sew(a, turn(b))" },
};

/** @param {Page} page */
export function build(page) {
  const help = prose(
    "The pieces `a`, `b` and `C` combine by `turn(x)`, `sew(x, y)` and `pile(x, y)`. " +
      "Name things with `let val x = turn(a) fun f(y) = sew(y, y) in f(x) end`.",
  );
  const editor = page.inputs.editor("program", "Program", { rows: 10, help, program: true });
  return tabbed(page, ["program"], editor.element, [
    ["quilt", "Quilt", drawQuilt],
    ["rows", "As text", drawRows],
  ]);
}

/** @type {Draw} */
async function drawQuilt({ program }, call) {
  const request = { program, summaryOnly: true };
  const { height, width } = await call("Quilt.Evaluate", request);
  const fits = height * width <= MAX_DRAWN_SQUARES;
  const drawn = fits ? await call("Quilt.Evaluate", { ...request, export: "svg" }) : null;
  return picture(`${counted(height, "row")} of ${counted(width, "square")}`, drawn?.picture);
}

/** @type {Draw} */
async function drawRows({ program }, call) {
  const { rows, text } = await call("Quilt.Evaluate", { program });
  return [
    listing("Pieces and their quarter turns", `${rows.join("\n")}\n`, "rows.txt"),
    listing("Characters", text, "quilt.txt"),
  ];
}
