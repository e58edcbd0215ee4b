/** How each kind of answer is written. A placeholder's symbols are made up, so it gives nothing away. */

import { colour, colourListing } from "../minijaja/syntax.js";

/**
 * @typedef {object} Notation
 * @property {string} [placeholder]
 * @property {string} [help] With `backquotes` around code.
 * @property {import("../../ui/editor.js").EditorOptions["highlight"]} [highlight]
 * @property {[page: string, key: string]} [page] Where the answer can be tried out.
 * @property {[operation: string, field: string, rest?: Fields]} [drawing]
 */

/** @type {Notation} */
const REGULAR = {
  placeholder: "start p\naccept q\np x q",
  help: "Moves such as `p x q` below `start p` and `accept q`, a regex, a grammar or a JFLAP file.",
  page: ["automata", "language"],
  drawing: ["Automata.Export", "language", { format: "auto" }],
};
/** @type {Notation} */
const PROGRAM = {
  placeholder: "class C {\n  main {\n  }\n}",
  highlight: colour,
  page: ["minijaja", "source"],
};
const PLAIN = {};
const WORDS = { placeholder: "in: xy, ε\nnot in: yx" };

/** By the kind, or by the kind and one of the question's terms. @type {Record<string, Notation>} */
const NOTATIONS = {
  regular: REGULAR,
  "regular, Form: regex": {
    ...REGULAR,
    placeholder: "x(y|z)*",
    help: "Write ε for the empty word.",
  },
  transducer: {
    placeholder: "start p\np x/y q",
    help: "`p x/y q` reads `x` and writes `y`. A JFLAP file will do too.",
    drawing: ["Automata.ExportTransducer", "machine"],
  },
  pushdown: {
    placeholder: "start p\naccept q\nstack Z\np x Z -> q YZ",
    help: "`p x Z -> q YZ` reads `x`, pops `Z` and pushes `YZ`, with `Y` on top.",
    page: ["pushdown", "machine"],
    drawing: ["Pushdown.Export", "machine"],
  },
  turing: {
    placeholder: "start p\naccept q\np x -> q y R",
    help: "`p x -> q y R` reads `x`, writes `y` and goes right. `_` is the blank.",
    page: ["turing", "machine"],
    drawing: ["Turing.Export", "machine"],
  },
  grammar: {
    placeholder: "X -> x Y | ε\nY -> y",
    help: "Rules such as `X -> x Y | ε`, or EBNF, yacc or a JFLAP file.",
    page: ["parser", "grammar"],
  },
  lexer: {
    placeholder: "NAME xy*\nskip z",
    help: "A flex file, or a name and a regex on each line, after any of `define`, `skip` and `nocase`.",
    page: ["lexer", "lexer"],
  },
  program: PROGRAM,
  method: PROGRAM,
  jajacode: { ...PROGRAM, placeholder: "1 init\n2 …", highlight: colourListing },
  subsets: { placeholder: "State     | x      | y\n-> {p}    | {p, q} | -\n* {p, q}  | …" },
  classes: { placeholder: "{p, q, r} {s}\n{p, q} {r} {s}" },
  "item-sets": { placeholder: "I0: X' -> .X, X -> .xY\nI1: …" },
  "lr-table": { placeholder: "State | x  | $   | X\n0     | s7 |     | 8\n…" },
  "first-follow": { placeholder: "FIRST(X) = {x, ε}\nFOLLOW(X) = {y, $}" },
  "ll1-table": { placeholder: "M[X, x] = X -> x Y\nM[X, $] = X -> ε" },
  cyk: { placeholder: "X[1,1] = {Y}\nX[1,2] = {Y, Z}" },
  derivation: { placeholder: "X => xY => xy" },
  trace: { placeholder: "Stack | Input | Action\n…" },
  pumping: { placeholder: "w = …\ni = …", help: "Write a power as `x^p` or `x^{2p+1}`." },
  words: WORDS,
  "regular-words": WORDS,
  "pushdown-words": WORDS,
};
NOTATIONS["pushdown, Form: grammar"] = NOTATIONS.grammar;

/** A kind that is not known here gets a plain editor. @param {Fields} question @returns {Notation} */
export function notationOf({ kind, terms }) {
  const keys = [...terms.map((/** @type {string} */ term) => `${kind}, ${term}`), kind];
  return NOTATIONS[keys.find((key) => key in NOTATIONS)] ?? PLAIN;
}
