/** Sending a grammar and a method, and writing productions. */

import { LimitExceeded } from "../../soap/failures.js";
import { code } from "../../ui/dom.js";

/** @import {Inputs} from "../../bench/inputs.js" */

export const GRAMMAR_KEYS = ["grammar", "format", "symbols", "start"];
export const METHOD_KEYS = ["method", "k"];
/** The signs that a grammar's editor has buttons for. */
export const SIGNS = "ε→";

/** @type {Values} */
export const FORMATS = { bnf: "BNF", ebnf: "EBNF", yacc: "yacc", jflap: "JFLAP" };

/** @type {Values} */
const METHODS = {
  ll1: "LL(1)",
  llk: "LL(k)",
  lr0: "LR(0)",
  slr1: "SLR(1)",
  lalr1: "LALR(1)",
  lr1: "LR(1)",
  earley: "Earley",
  backtracking: "Backtracking",
  cyk: "CYK",
};
const BUILTINS = ["expression", "json", "minijaja"];
const MAX_LISTED = 40;

/** The server detects what is left out. @param {Values} values */
export function grammarOf({ grammar, format, symbols, start }) {
  const source = BUILTINS.includes(grammar.trim())
    ? { builtin: grammar.trim() }
    : { text: grammar, format: format || null, symbols: symbols || null };
  return { ...source, start: start.trim() || null };
}

/** One that has no options beside it. @param {string} grammar */
export function plainGrammarOf(grammar) {
  return grammarOf({ grammar, format: "", symbols: "", start: "" });
}

/** @param {Values} values */
export function requestOf(values) {
  const { method } = values;
  return { grammar: grammarOf(values), method, k: method === "llk" ? lookaheadOf(values) : null };
}

/** @param {Values} values */
export function lookaheadOf({ k }) {
  return /^\d{1,4}$/.test(k) ? Number(k) : 2;
}

/** @param {Values} values */
export function methodName(values) {
  return METHODS[values.method].replace("(k)", `(${lookaheadOf(values)})`);
}

/** @param {string} method */
export function isLr(method) {
  return method.includes("lr");
}

/** @param {string} method */
export function hasTable(method) {
  return isLr(method) || method.startsWith("ll");
}

/** Several tabs have one, and they agree. @param {Inputs} inputs */
export function methodChoice(inputs) {
  const k = lookaheadField(inputs);
  const choice = inputs.choice("method", "Method", METHODS);
  inputs.watch("method", (method) => {
    k.hidden = method !== "llk";
  });
  return [choice, k];
}

/** @param {Inputs} inputs */
export function lookaheadField(inputs) {
  return inputs.field("k", "k", "2", { type: "number", min: 1 });
}

/** @param {Fields} production */
export function written({ head, body }) {
  return `${head} → ${body.join(" ") || "ε"}`;
}

/** Symbols, within a sentence of English. @param {string[]} names */
export function listed(names) {
  const shown = names.slice(0, MAX_LISTED).map((name, at) => [at > 0 && " ", code(name)]);
  return [shown, names.length > MAX_LISTED && ` and ${names.length - MAX_LISTED} more`];
}

/** Null if the call passes a limit. @param {Promise<Fields>} called */
export async function withinLimits(called) {
  try {
    return await called;
  } catch (error) {
    if (error instanceof LimitExceeded) return null;
    throw error;
  }
}
