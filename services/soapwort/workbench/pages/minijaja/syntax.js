/** Colours for MiniJaJa and JajaCode. They cannot wait for the server, and never judge a text. */

/** @import {Mark} from "../../ui/text.js" */

/** @typedef {[kind: string, pattern: RegExp][]} Rules */

/** @type {Rules} */
const COMMON = [
  ["comment", /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/],
  ["hue-1", /"[^"\n]*"?/],
  ["hue-3", /\b(?:\d+|true|false)\b/],
];

const colourProgram = colouring([
  ...COMMON,
  ["hue-4", /\b(?:class|main|final|if|else|while|return|write|writeln|length)\b/],
  ["hue-0", /\b(?:int|boolean|void)\b/],
]);

export const colourListing = colouring([
  ...COMMON,
  ["hue-4", /\b[A-Za-z]+(?=\(|;?$|;?\n)/],
  ["hue-0", /\b(?:entier|booleen|void)\b/],
]);

/** @param {string} text */
export function colour(text) {
  return isListing(text) ? colourListing(text) : colourProgram(text);
}

/** After any comments, JajaCode starts with an address or an instruction. @param {string} text */
export function isListing(text) {
  const first = /^[^\S\n]*(?!\/\/)(\S.*)/m.exec(text)?.[1] ?? "";
  return /^(\[?\d|(init|push|new|goto|nop|jcstop)\b)/i.test(first);
}

/** @param {Rules} rules @returns {(text: string) => Mark[]} */
function colouring(rules) {
  const tokens = new RegExp(rules.map(([, pattern]) => `(${pattern.source})`).join("|"), "g");
  return (text) =>
    Array.from(text.matchAll(tokens), (found) => ({
      from: found.index,
      to: found.index + found[0].length,
      kind: rules[found.indexOf(found[0], 1) - 1][0],
    }));
}
