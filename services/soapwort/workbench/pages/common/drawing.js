/** The tab in which a page's machine is drawn, and its words are stepped on the drawing. */

import { Drawing } from "../../drawing/panel.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Notation} from "../../drawing/notations.js" */
/** @import {Lightable} from "../../ui/diagram.js" */
/** @import {Editor} from "../../ui/editor.js" */
/** @import {Stepping} from "./words.js" */

/**
 * @typedef {object} Drawn
 * @property {Notation} notation
 * @property {string[]} keys The machine's editor, and then the inputs that say how it is read.
 * @property {(text: string, values: Values) => Fields} [request] The machine's field of a request.
 * @property {string[]} runKeys Those that `stepWords` needs.
 * @property {(values: Values, call: Call, inputs: Inputs, picture: Lightable) => Promise<Stepping>} stepWords
 */

/** @param {Page} page @param {Drawn} drawn @returns {[name: string, title: string, content: Content]} */
export function drawingTab(page, drawn) {
  const { notation, keys, request = (text) => ({ text }), runKeys, stepWords } = drawn;
  const { inputs } = page;
  const [key] = keys;
  const editor = /** @type {Editor} */ (inputs.editors.get(key));
  const drawing = new Drawing(notation, editor, (text) => request(text, inputs.values));
  inputs.watch(key, () => drawing.follow());
  const sketch = page.view(keys, (_, call) => drawing.ask(call, key));
  const run = page.view(runKeys, async (values, call) => {
    drawing.light({});
    if (drawing.isBlank) return null;
    const { steps, results } = await stepWords(values, call, inputs, drawing);
    return [steps, results];
  });
  drawing.foot.append(run);
  return ["draw", "Draw", [drawing.element, sketch]];
}
