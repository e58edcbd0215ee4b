/** How a grammar was read. */

import { Refusal } from "../../soap/failures.js";
import { button, code, h } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { FORMATS, grammarOf, listed, written } from "./grammars.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */

// Such a text is BNF as well, so only its author knows which was meant.
const LIKE_EBNF = /[\w>')"][*+?][ \t]*($|[|)])|\)[*+?]\s|\s\{\s.*\s\}|\s\[\s.*\s\]/m;

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawReading(values, call, inputs) {
  const grammar = grammarOf(values);
  try {
    const read = await call("Parser.Analyze", { grammar });
    const mayBeEbnf = !values.format && read.format === "bnf" && looksLikeEbnf(values.grammar);
    const asEbnf = button("Read it as EBNF", () => inputs.set({ format: "ebnf" }));
    return [
      mayBeEbnf && notice("note", "In BNF, brackets, *, + and ? are terminals. ", asEbnf),
      facts(read),
      productionTable(read.productions),
    ];
  } catch (error) {
    if (!(error instanceof Refusal) || error.diagnostics[0]?.code !== "not-context-free")
      throw error;
    const classify = button("Classify it", () => inputs.set({ tab: "methods" }));
    return notice("note", "This grammar is not context-free. ", classify);
  }
}

/** @param {string} text */
function looksLikeEbnf(text) {
  return text.split("\n", 200).some((line) => LIKE_EBNF.test(line.slice(0, 300)));
}

/** @param {Fields} read */
function facts({ format, symbols, start, nonterminals, terminals }) {
  const cut = symbols === "letters" ? "each letter is a symbol" : "each word is a symbol";
  const names = nonterminals.map((/** @type {Fields} */ { name }) => name);
  const rows = [
    ["Read as", `${FORMATS[format]}; ${cut}`],
    ["Start symbol", code(start)],
    ["Nonterminals", listed(names)],
    ["Terminals", terminals.length ? listed(terminals) : "None"],
  ];
  return h(
    "dl",
    { class: "pairs" },
    rows.map(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]),
  );
}

/** @param {Fields[]} productions */
function productionTable(productions) {
  return table("Productions", productions, [
    ["No.", ({ number }) => number],
    ["Production", written],
  ]);
}
