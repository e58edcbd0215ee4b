/** How each kind of answer is written. A placeholder's symbols are made up, so it gives nothing away. */

import { FINITE, PUSHDOWN, TRANSDUCER, TURING } from "../../drawing/notations.js";
import { colour, colourListing } from "../minijaja/syntax.js";

/**
 * @typedef {object} Notation
 * @property {string} [placeholder]
 * @property {string} [help] With `backquotes` around code.
 * @property {import("../../ui/editor.js").EditorOptions["highlight"]} [highlight]
 * @property {[page: string, key: string]} [page] Where the answer can be tried out.
 * @property {boolean} [program]
 * @property {string} [symbols] Signs that get a button each.
 * @property {import("../../drawing/notations.js").Notation} [drawing] For an answer that can be drawn.
 * @property {Fields} [reading] What a request needs beside the text.
 */

/** @type {Notation} */
const REGULAR = {
  placeholder: "start p\naccept q\np x q",
  help: "Moves such as `p x q` below `start p` and `accept q`, a regex, a grammar or a JFLAP file.",
  page: ["automata", "language"],
  symbols: "ε∅→",
  drawing: FINITE,
  reading: { format: "auto" },
};
/** @type {Notation} */
const REGULAR_GRAMMAR = {
  placeholder: "X -> xY | ε\nY -> y",
  symbols: "ε→",
  page: REGULAR.page,
};
/** @type {Notation} */
const PROGRAM = {
  placeholder: "class C {\n  main {\n  }\n}",
  highlight: colour,
  program: true,
  page: ["minijaja", "source"],
};
const PLAIN = {};
const WORDS = { symbols: "ε", placeholder: "in: xy, ε\nnot in: yx" };

/** By the kind, or by the kind and one of the question's terms. @type {Record<string, Notation>} */
const NOTATIONS = {
  regular: REGULAR,
  "regular, Form: regex": {
    placeholder: "x(y|z)*",
    help: "Write ε for the empty word.",
    symbols: "ε∅",
    page: REGULAR.page,
  },
  "regular, Form: grammar": REGULAR_GRAMMAR,
  "regular, Form: right linear": REGULAR_GRAMMAR,
  "regular, Form: left linear": REGULAR_GRAMMAR,
  transducer: {
    placeholder: "start p\np x/y q",
    help: "`p x/y q` reads `x` and writes `y`. A JFLAP file will do too.",
    page: ["transducer", "machine"],
    symbols: "ε",
    drawing: TRANSDUCER,
  },
  pushdown: {
    placeholder: "start p\naccept q\nstack Z\np x Z -> q YZ",
    help: "`p x Z -> q YZ` reads `x`, pops `Z` and pushes `YZ`, with `Y` on top.",
    page: ["pushdown", "machine"],
    symbols: "ε→",
    drawing: PUSHDOWN,
  },
  turing: {
    placeholder: "start p\naccept q\np x -> q y R",
    help: "`p x -> q y R` reads `x`, writes `y` and goes right. `_` is the blank.",
    page: ["turing", "machine"],
    symbols: "→",
    drawing: TURING,
  },
  grammar: {
    placeholder: "X -> x Y | ε\nY -> y",
    help: "Rules such as `X -> x Y | ε`, or EBNF, yacc or a JFLAP file.",
    symbols: "ε→",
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
  subsets: {
    symbols: "∅→",
    placeholder: "State     | x      | y\n-> {p}    | {p, q} | -\n* {p, q}  | …",
  },
  classes: { placeholder: "{p, q, r} {s}\n{p, q} {r} {s}" },
  "item-sets": { symbols: "ε→", placeholder: "I0: X' -> .X, X -> .xY\nI1: …" },
  "lr-table": { placeholder: "State | x  | $   | X\n0     | s7 |     | 8\n…" },
  "first-follow": { symbols: "ε∅", placeholder: "FIRST(X) = {x, ε}\nFOLLOW(X) = {y, $}" },
  "ll1-table": { symbols: "ε→", placeholder: "M[X, x] = X -> x Y\nM[X, $] = X -> ε" },
  cyk: { symbols: "∅", placeholder: "X[1,1] = {Y}\nX[1,2] = {Y, Z}" },
  derivation: { symbols: "ε", placeholder: "X => xY => xy" },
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
