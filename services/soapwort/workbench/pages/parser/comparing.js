/** The page's grammar against another. */

import { code, row } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { counted } from "../../ui/words.js";
import { numberOf } from "../common/layout.js";
import { GRAMMAR_KEYS, grammarOf, plainGrammarOf, SIGNS } from "./grammars.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Draw} from "../../bench/view.js" */

/** @param {Page} page */
export function compareTab(page) {
  const { inputs } = page;
  const other = inputs.editor("other", "Other grammar", { rows: 4, maxRows: 8, symbols: SIGNS });
  const attributes = { type: "number", min: 0, placeholder: "auto" };
  const length = inputs.field("length", "Longest sentence to try", "", attributes);
  return [
    other.element,
    row(length),
    page.view([...GRAMMAR_KEYS, "other", "length"], drawCompared),
  ];
}

/** @type {Draw} */
async function drawCompared(values, call) {
  if (!values.other.trim()) return notice("note", "Type a grammar to compare with this page's.");
  const request = {
    left: grammarOf(values),
    right: plainGrammarOf(values.other),
    maxLength: numberOf(values.length),
  };
  const editors = { left: "grammar", right: "other" };
  const { counterexample, checkedLength } = await call("Parser.Compare", request, editors);
  if (!counterexample) {
    const length = counted(checkedLength, "terminal");
    return notice(
      "note",
      `They agree on every sentence of up to ${length}. A longer one may differ.`,
    );
  }
  const which = counterexample.derivedBy === "left" ? "this page's" : "the other";
  const sentence = code(counterexample.sentence || "ε");
  return verdict(false, `They differ: only ${which} grammar derives `, sentence, ".");
}
