/**
 * A machine from the plain lines that the server's `Sketch` and writing.js give. Every other way
 * of writing a machine is the server's to read.
 */

import { freeSpot, idOf } from "./machine.js";

/** @import {Machine, Move, Point} from "./machine.js" */

const NAME = String.raw`"(?:\\.|[^"\\])*"|[^\s"/;(]+`;
const NAMES = new RegExp(NAME, "g");
const LIST = /^(states|start|accept|reject) (.*)$/;
const DECLARATION = /^(stack|blank|alphabet) /;
const OUTPUT = new RegExp(`^(${NAME})/(.+)$`);
const MOVES = [
  new RegExp(`^(${NAME}) (.+? ->) (${NAME}) (.+)$`),
  new RegExp(`^(${NAME}) (.+?) (${NAME})()$`),
];
const PLACE = new RegExp(String.raw`(${NAME})(?: -> (${NAME}))? \((-?\d+)(?:, (-?\d+))?\)`, "g");
const FIRST_SPOT = { x: 100, y: 120 };

export const LAYOUT_LINE = /^[ \t]*# layout:/;

/**
 * Null if a line is not plain. `lines` has the number of each move's line.
 * @param {string} text @param {RegExp} comment @returns {{machine: Machine, lines: number[]} | null}
 */
export function readPlain(text, comment) {
  /** @type {Record<string, string[]>} */
  const lists = { states: [], start: [], accept: [], reject: [] };
  /** @type {Map<string, string>} */
  const outputs = new Map();
  const [moves, lines, declarations] = /** @type {[Move[], number[], string[]]} */ ([[], [], []]);
  for (const [at, row] of text.split("\n").entries()) {
    const line = withoutComment(row, comment);
    const [list, output] = [LIST.exec(line), OUTPUT.exec(line)];
    const move = MOVES[0].exec(line) ?? MOVES[1].exec(line);
    if (list) lists[list[1]].push(...(list[2] === "∅" ? [] : namesOn(list[2])));
    else if (DECLARATION.test(line)) declarations.push(line);
    else if (output) outputs.set(nameOf(output[1]), output[2]);
    else if (move) {
      const [, source, middle, target, end] = move;
      moves.push({ source: nameOf(source), middle, target: nameOf(target), end });
      lines.push(at + 1);
    } else if (line) return null;
  }
  const ends = moves.flatMap(({ source, target }) => [source, target]);
  const names = new Set([...lists.states, ...lists.start, ...ends, ...lists.accept]);
  const { centres, bends } = placesIn(text, names);
  const states = [...centres].map(([name, centre]) => ({
    name,
    ...centre,
    start: lists.start.includes(name),
    accepting: lists.accept.includes(name),
    rejecting: lists.reject.includes(name),
    output: outputs.get(name) ?? null,
  }));
  return { machine: { states, moves, bends, declarations }, lines };
}

/** With single blanks between its words. @param {string} row @param {RegExp} comment */
export function withoutComment(row, comment) {
  const code = row.slice(0, row.length - commentOn(row, comment).length);
  return code.replace(/("(?:\\.|[^"\\])*")|\s+/g, (_, quoted) => quoted ?? " ").trim();
}

/** @param {string} row @param {RegExp} comment */
export function commentOn(row, comment) {
  if (/^\s*(#|\/\/)/.test(row)) return row;
  const masked = row.replace(/\\.|"(?:\\.|[^"\\])*"/g, (hidden) => "_".repeat(hidden.length));
  return row.slice(comment.exec(masked)?.index ?? row.length);
}

/** @param {string} text @param {Set<string>} names */
function placesIn(text, names) {
  /** @type {Map<string, Point>} */
  const given = new Map();
  /** @type {Record<string, number>} */
  const bends = {};
  const layout = text.split("\n").filter((row) => LAYOUT_LINE.test(row));
  for (const [, name, target, first, second] of layout.join("\n").matchAll(PLACE)) {
    if (target) bends[idOf(nameOf(name), nameOf(target))] = Number(first);
    else if (second) given.set(nameOf(name), { x: Number(first), y: Number(second) });
  }
  const centres = [...names].map((name) => {
    const centre = given.get(name) ?? freeSpot([...given.values()], FIRST_SPOT);
    given.set(name, centre);
    return /** @type {const} */ ([name, centre]);
  });
  return { centres, bends };
}

/** @param {string} list */
function namesOn(list) {
  return (list.match(NAMES) ?? []).map(nameOf);
}

/** @param {string} written @returns {string} */
function nameOf(written) {
  try {
    return written.startsWith('"') ? JSON.parse(written) : written;
  } catch {
    return written;
  }
}
