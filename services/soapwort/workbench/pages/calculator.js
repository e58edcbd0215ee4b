/** Arithmetic on numbers of any length, with its working and its syntax tree. */

import { button, columns, row } from "../ui/dom.js";
import { listing } from "../ui/listing.js";
import { notice } from "../ui/notices.js";
import { table } from "../ui/table.js";
import { numberOf, prose, tabbed } from "./common/layout.js";
import { callWithExtras, picture } from "./common/pictures.js";

/** @import {Example, Page} from "../bench/page.js" */
/** @import {Call, Draw} from "../bench/view.js" */
/** @import {Editor} from "../ui/editor.js" */

export const summary = "Numbers of any length, by the rules of bc.";

/** @type {Example[]} */
export const examples = [
  { name: "A large quotient", values: { expression: "x = 2\n(x^100 + 1) / 3" } },
  { name: "The golden ratio", values: { expression: "(1 + sqrt(5)) / 2", scale: "200" } },
  { name: "Pi to fifty places", files: { expression: "calculator/pi.bc" } },
  {
    name: "Precedence and parentheses",
    values: { expression: "((1 * 2)) + (3 - (4 - 5)) * 2^3^2", tab: "tree" },
  },
];

/** @type {Values} */
const CAVEATS = { cutOperand: "from a cut value", scaledRemainder: "left after the decimals" };
const SCALED_REMAINDER =
  "This text sets `scale`, so `%` gives what is left after that many decimals, as in bc. " +
  "For the usual remainder, write `scale = 0` before it.";

/** @type {Samples} */
export const samples = {
  all: { expression: "2^100" },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const help = prose("`+ - * / % ^`, `sqrt(x)`, and assignments such as `x = 2`, a line each.");
  const editor = inputs.editor("expression", "Expression", { rows: 5, help });
  const scale = inputs.field("scale", "Decimals in a quotient", "20", { type: "number", min: 0 });
  return tabbed(
    page,
    ["expression"],
    [editor.element, row(scale)],
    [
      ["value", "Value", (values, call) => drawValue(values, call, editor), { keys: ["scale"] }],
      ["tree", "Syntax tree", drawTree],
    ],
  );
}

/** @param {Values} values @param {Call} call @param {Editor} editor */
async function drawValue({ expression, scale }, call, editor) {
  const request = { expression, scale: numberOf(scale), usualRemainder: true };
  const result = await callWithExtras(call, "Calculator.Evaluate", request, { explain: true });
  const { value, steps, variables, earlierValues } = result;
  const place = (/** @type {Fields} */ { line, column }) =>
    button(`${line}:${column}`, () => editor.select({ line, column }));
  const isScaled = steps.some((/** @type {Fields} */ { caveat }) => caveat === "scaledRemainder");
  return [
    listing("Value", value, "value.txt"),
    isScaled && notice("warning", prose(SCALED_REMAINDER)),
    steps.length > 0 &&
      table("Working", steps, [
        ["At", place],
        ["Operation", (step) => step.operation],
        ["Result", (step) => step.value],
        ["Digits", (step) => (step.exact ? (CAVEATS[step.caveat] ?? "exact") : "cut")],
      ]),
    columns(
      variables.length > 0 &&
        table("Variables", variables, [
          ["Name", (each) => each.name],
          ["Value", (each) => each.value],
        ]),
      earlierValues.length > 0 &&
        table("Earlier results", /** @type {string[]} */ (earlierValues), [
          ["Value", (each) => each],
        ]),
    ),
  ];
}

/** @type {Draw} */
async function drawTree({ expression }, call) {
  const result = await callWithExtras(call, "Calculator.Format", { expression });
  return [
    picture("Syntax tree", result.picture),
    listing("With the fewest parentheses", result.text, "expression.bc"),
  ];
}
