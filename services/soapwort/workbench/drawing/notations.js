/** How each kind of machine writes a move: in its text, and on an arrow. */

import { isMoore } from "./machine.js";

/** @import {Label, Machine, Role} from "./machine.js" */

/**
 * @typedef {object} Notation
 * @property {string} sketch The operation that reads a text for drawing.
 * @property {string} export
 * @property {string} field The field of both that takes the text.
 * @property {Role[]} roles
 * @property {boolean} [hasSeveralStarts]
 * @property {boolean} [isStacked] Whether each move has a line of its own on its arrow.
 * @property {string[]} [declarations] What a text needs, unless it has its own line of that kind.
 * @property {RegExp} [comment] Finds where a line's comment begins.
 * @property {Record<string, string | null>} [kinds] The kinds of new machine, with the start's output.
 * @property {(label: Label) => string} show
 * @property {(typed: string, machine: Machine) => Label | null} read Null if it is not like `example`.
 * @property {(machine: Machine) => string} example
 * @property {string[]} signs Buttons for typing a label.
 */

const ITEM = /(?:\\.|"(?:\\.|[^"\\])*"|'.'|\[(?:\\.|[^\]\\])+\]|[^,])+/gu;
const QUOTED = /\\.|"(?:\\.|[^"\\])*"|'.'|\[(?:\\.|[^\]\\])+\]/gu;
const SYMBOLS = String.raw`(?:\\.|[^\s,\\→])+?`;
const STACK_MOVE = new RegExp(
  String.raw`^(${SYMBOLS})(?:\s*,\s*|\s+)(${SYMBOLS})(?:\s*[→;/,]\s*|\s+)(${SYMBOLS})$`,
  "u",
);
// Sipser's a,b → X, R and a → R, then Linz's a, X, R and JFLAP's a; X, R.
const TAPE_MOVES = [
  String.raw`^(${SYMBOLS}(?:,\s*${SYMBOLS})*)\s*→\s*(?:(${SYMBOLS})(?:\s*,\s*|\s+))?([LRS])$`,
  String.raw`^(${SYMBOLS})(?:\s*[;/,]\s*|\s+)(${SYMBOLS})(?:\s*[;/,]\s*|\s+)([LRS])$`,
].map((form) => new RegExp(form, "iu"));

// A # may be a tape symbol. It begins a comment after a list of states, or if a word follows it and
// no move's arrow is still to come.
const TAPE_COMMENT = new RegExp(
  String.raw`(?<=^(?:states|start|accept|reject)\s(?:.*\s)?)(?:#|//)(?!.*->)|` +
    String.raw`(?:(?<=(?:->|→|=).*\s)|(?<=\s)(?!.*(?:->|→|=)))(?:#|//)` +
    String.raw`(?!,|\s*(?:left|right|stay)\W*$)(?=.*[\p{L}\d]{2})`,
  "iu",
);

/** @type {Notation} */
export const FINITE = {
  sketch: "Automata.Sketch",
  export: "Automata.Export",
  field: "language",
  roles: ["start", "accepting"],
  hasSeveralStarts: true,
  show: ({ middle }) => itemsOf(middle).join(", "),
  read: (typed) => listOf(itemsOf(typed)),
  example: () => "a, b",
  signs: ["a", "b", "0", "1", ", ", "ε"],
};

/** @type {Notation} */
export const TRANSDUCER = {
  sketch: "Automata.SketchTransducer",
  export: "Automata.ExportTransducer",
  field: "machine",
  roles: ["start"],
  kinds: { "New Mealy": null, "New Moore": "ε" },
  show: FINITE.show,
  read(typed, machine) {
    const items = itemsOf(typed.replace(/\s*\/\s*/g, "/"));
    const hasOutput = /.\/./u.test(items.at(-1)?.replace(QUOTED, "_") ?? "");
    return hasOutput === isMoore(machine) ? null : listOf(items);
  },
  example: (machine) => (isMoore(machine) ? "a, b" : "a/1, b/0"),
  signs: ["a", "b", "0", "1", "/", ", ", "ε"],
};

/** @type {Notation} */
export const PUSHDOWN = {
  sketch: "Pushdown.Sketch",
  export: "Pushdown.Export",
  field: "machine",
  roles: ["start", "accepting"],
  isStacked: true,
  show({ middle, end }) {
    const [read, pop] = middle.split(" ");
    return `${read}, ${pop} → ${end}`;
  },
  read(typed) {
    const [, ...parts] = STACK_MOVE.exec(withArrows(typed)) ?? [];
    const [read, pop, push] = parts.map((part) => part.replace(/^#/, "\\#"));
    return push ? { middle: `${read} ${pop} ->`, end: push } : null;
  },
  example: () => "a, Z → AZ",
  signs: ["a", "b", "A", "Z", "ε", ", ", " → "],
};

/** @type {Notation} */
export const TURING = {
  sketch: "Turing.Sketch",
  export: "Turing.Export",
  field: "machine",
  roles: ["start", "accepting", "rejecting"],
  isStacked: true,
  // Otherwise a B would be taken for the blank, until a move with _ is drawn.
  declarations: ["blank _"],
  comment: TAPE_COMMENT,
  show({ middle, end }) {
    const [reads, rest] = [middle.split(" ").slice(0, -1), end.split(" ")];
    return reads.map((read, at) => `${read} → ${rest[at]}, ${rest[reads.length + at]}`).join(" | ");
  },
  read(typed) {
    const tapes = withArrows(typed).split(/\s+\|\s+/);
    const found = tapes.map((tape) => TAPE_MOVES[0].exec(tape) ?? TAPE_MOVES[1].exec(tape));
    if (!found.every((each) => each !== null)) return null;
    const reads = found.map(([, read]) => read.replace(/(?<!\\),\s*/g, "|"));
    const writes = found.map(([, , write]) => write ?? "~");
    const shifts = found.map(([, , , shift]) => shift.toUpperCase());
    return { middle: `${reads.join(" ")} ->`, end: [...writes, ...shifts].join(" ") };
  },
  example: () => "a → X, R",
  signs: ["a", "b", "0", "1", "X", "_", " → ", ", L", ", R", ", S"],
};

/** What lies between commas. A comma by itself is a symbol. @param {string} text */
export function itemsOf(text) {
  if (text.trim() === ",") return ["\\,"];
  return (text.match(ITEM) ?? []).map((item) => item.trim()).filter(Boolean);
}

/** A sign that would be notation in the text is escaped. @param {string[]} items */
function listOf(items) {
  if (!items.length || items.some((item) => /\s/.test(item.replace(QUOTED, "_")))) return null;
  const escaped = items.map((item) => item.replace(/^#|^["'[{}(|\\→](?=$|\/)/, "\\$&"));
  return { middle: escaped.join(","), end: "" };
}

/** @param {string} typed */
function withArrows(typed) {
  return typed.trim().replaceAll("->", "→");
}
