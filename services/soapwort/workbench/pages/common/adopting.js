/** Making a result the page's input. */

import { keepForBack } from "../../bench/framing.js";
import { button } from "../../ui/dom.js";

/** @import {Inputs} from "../../bench/inputs.js" */

/** @param {string} label @param {Inputs} inputs @param {Values} changes */
export function adoptButton(label, inputs, changes) {
  const made = button(label, () => {
    keepForBack();
    inputs.set(changes);
  });
  made.className = "primary";
  return made;
}
