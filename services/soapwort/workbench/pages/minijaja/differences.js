/** The first place at which a run differs from the right one, in words. */

import { visible } from "../../ui/words.js";

/** @param {Fields} difference */
export function describeDifference({ line, name, index, expected, actual }) {
  const cell = index === null ? "" : `[${index}]`;
  const shown = (/** @type {string | null} */ text) => {
    if (text === null) return "nothing";
    return name ? text : visible(text);
  };
  const place = name ? `${name}${cell} at the end` : `line ${line} of the output`;
  return `${place}: expected ${shown(expected)}, but found ${shown(actual)}`;
}
