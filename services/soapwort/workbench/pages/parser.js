/** Context-free grammars: their sets, tables, parses, transformations and ambiguity. */

import { code, row } from "../ui/dom.js";
import { belongTo } from "./common/belonging.js";
import { drawAmbiguity } from "./parser/ambiguity.js";
import { compareTab } from "./parser/comparing.js";
import { conflictView } from "./parser/conflicts.js";
import { FORMATS, GRAMMAR_KEYS, METHOD_KEYS, methodChoice, SIGNS } from "./parser/grammars.js";
import { drawMethods } from "./parser/methods.js";
import { parseTab } from "./parser/parsing.js";
import { drawReading } from "./parser/reading.js";
import { drawSets } from "./parser/sets.js";
import { drawStates } from "./parser/states.js";
import { drawTable, drawVerdict } from "./parser/tables.js";
import { transformedView, transformTab } from "./parser/transforming.js";

/** @import {Inputs} from "../bench/inputs.js" */
/** @import {Example, Page} from "../bench/page.js" */
/** @import {Call} from "../bench/view.js" */

export const summary = "Paste a grammar, and see its sets, its tables and its parses.";

/** @type {Example[]} */
export const examples = [
  {
    name: "Expressions, for LR",
    values: {
      grammar: "E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id",
      method: "slr1",
      text: "id + id * id",
    },
  },
  {
    name: "Expressions, for LL(1)",
    values: {
      grammar: "E  -> T E'\nE' -> + T E' | ε\nT  -> F T'\nT' -> * F T' | ε\nF  -> ( E ) | id",
      text: "id + id * id",
    },
  },
  {
    name: "The dangling else",
    files: { grammar: "grammars/statements.bnf" },
    values: { method: "lalr1", text: "if id == num then id := num else id := id" },
  },
  {
    name: "LALR(1), but not SLR(1)",
    values: { grammar: "S -> L = R | R\nL -> * R | id\nR -> L", method: "slr1", text: "* id = id" },
  },
  {
    name: "Chomsky normal form, for CYK",
    files: { grammar: "grammars/chomsky.bnf" },
    values: { method: "cyk", text: "aabbba" },
  },
  {
    name: "yacc, with precedence",
    files: { grammar: "grammars/calculator.y" },
    values: { method: "lalr1", text: "number - number * number ;" },
  },
  {
    name: "EBNF: arithmetic",
    files: { grammar: "grammars/arithmetic.ebnf" },
    values: { text: "1+2" },
  },
  {
    name: "JFLAP: palindromes",
    files: { grammar: "grammars/palindromes.jff" },
    values: { method: "backtracking", text: "abba" },
  },
  {
    name: "JSON, with a lexer",
    files: { lexer: "json.lex" },
    values: { grammar: "json", method: "lalr1", lexing: "on", text: '{"petals": [5, true]}' },
  },
  {
    name: "MiniJaJa's own grammar",
    files: { text: "fib.mjj" },
    values: { grammar: "minijaja", method: "lalr1", lexing: "on", lexer: "minijaja" },
  },
  {
    name: "Two grammars: one has no brackets",
    files: { grammar: "class/grammars/right.bnf", other: "class/grammars/no-brackets.bnf" },
    values: { text: "( id )", tab: "compare" },
  },
];

const SYMBOLS = { "": "Detect", letters: "Letters", words: "Words" };

const SAMPLE = { text: "S -> a S b | ε" };

/** @type {Samples} */
export const samples = {
  all: {
    grammar: SAMPLE,
    left: SAMPLE,
    reference: SAMPLE,
    right: { text: "S -> a S | b" },
    submissions: [{ id: "first", grammar: SAMPLE }],
    text: "a a b b",
    transformations: ["chomskyNormalForm"],
    answer: { text: "FIRST(S) = {a, ε}\nFOLLOW(S) = {b, $}" },
  },
  CheckTable: { answer: { text: "M[S, a] = a S b" } },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  /** @param {(values: Values, call: Call, inputs: Inputs) => Content | Promise<Content>} draw @param {string[]} keys */
  const view = (draw, keys = []) =>
    page.view([...GRAMMAR_KEYS, ...keys], (values, call) => draw(values, call, inputs));
  const help = ["Rules such as ", code("S -> a S b | ε"), ", or EBNF, yacc or a JFLAP file."];
  const grammar = inputs.editor("grammar", "Grammar", {
    rows: 5,
    maxRows: 11,
    help,
    symbols: SIGNS,
  });
  belongTo(inputs, "grammar", { results: ["history", "conflict"], names: ["start"] });
  const options = row(
    inputs.choice("format", "Format", { "": "Detect", ...FORMATS }),
    inputs.choice("symbols", "Symbols", SYMBOLS),
    inputs.field("start", "Start", "", { size: 4 }),
  );
  const tables = [
    row(methodChoice(inputs), view(drawVerdict, METHOD_KEYS)),
    transformedView(page),
    conflictView(page),
    view(drawTable, METHOD_KEYS),
  ];
  return page.layout(
    [grammar.element, options, view(drawReading)],
    inputs.tabs([
      ["sets", "FIRST and FOLLOW", view(drawSets)],
      ["methods", "Methods", view(drawMethods, ["k"])],
      ["table", "Table", tables],
      ["states", "LR states", [row(methodChoice(inputs)), view(drawStates, METHOD_KEYS)]],
      ["parse", "Parse", parseTab(page)],
      ["transform", "Transform", transformTab(page)],
      ["ambiguity", "Ambiguity", view(drawAmbiguity)],
      ["compare", "Compare", compareTab(page)],
    ]),
  );
}
