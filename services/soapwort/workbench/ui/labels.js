/** Marking some of the moves on an arrow. Its label has a move on each line, or commas between them. */

import { svg } from "./dom.js";

const CLASS = /(?<=^|^ε, )\[.+\]$/gs;

/** @typedef {[start: number, end: number]} Span */

/**
 * Puts each of the moves in a `tspan` of the class `taken`, and takes earlier marks away.
 * @param {Element} arrow @param {string[]} moves
 */
export function markMoves(arrow, moves) {
  if (!moves.length && !arrow.querySelector(".taken")) return;
  const lines = [...arrow.querySelectorAll("text")];
  const spans = spansOf(moves, lines.map((line) => line.textContent).join("\n"));
  let offset = 0;
  for (const line of lines) {
    const text = line.textContent ?? "";
    const within = (/** @type {number} */ at) => Math.max(0, Math.min(text.length, at - offset));
    markLine(
      line,
      spans.map(([start, end]) => [within(start), within(end)]),
    );
    offset += text.length + 1;
  }
}

/** @param {string[]} moves @param {string} label @returns {Span[]} From left to right. */
function spansOf(moves, label) {
  let found = moves.map((move) => patternOf(move).exec(label)).filter((match) => match !== null);
  // A finite automaton's arrow gathers many characters into one class.
  if (moves.length && !found.length) found = [...label.matchAll(CLASS)];
  /** @type {Span[]} */
  const spans = found.map(({ index, 0: text }) => [index, index + text.length]);
  return spans.sort(([one], [other]) => one - other);
}

/** A long line is broken at a space, or anywhere if none is near. @param {string} move */
function patternOf(move) {
  const characters = [...move].map((each) =>
    each === " " ? "[ \\n]" : `\\u{${each.codePointAt(0)?.toString(16)}}`,
  );
  return new RegExp(`(?<=^|, )${characters.join("\\n?")}(?=$|,$|, )`, "mu");
}

/** @param {Element} line @param {Span[]} spans */
function markLine(line, spans) {
  const text = line.textContent ?? "";
  let done = 0;
  line.replaceChildren();
  for (const [start, end] of spans) {
    if (start === end || start < done) continue;
    line.append(text.slice(done, start), svg("tspan", { class: "taken" }, text.slice(start, end)));
    done = end;
  }
  line.append(text.slice(done));
}
