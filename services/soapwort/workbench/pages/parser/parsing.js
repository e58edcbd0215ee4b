/** Parsing a text with the page's grammar. */

import { button, columns, row } from "../../ui/dom.js";
import { badge, notice } from "../../ui/notices.js";
import { lexerOf } from "../lexer/specs.js";
import { cykTables } from "./cyk.js";
import {
  GRAMMAR_KEYS,
  grammarOf,
  METHOD_KEYS,
  methodChoice,
  requestOf,
  withinLimits,
} from "./grammars.js";
import { steppedParse } from "./stepping.js";
import { derivationTable, treePicture } from "./trees.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Editor} from "../../ui/editor.js" */

const MAX_TRACED_CHARS = 2000;
const MAX_TREE_CHARS = 10_000;
const LONGEST_SAMPLE = 40;
const DERIVATIONS = { "": "None", leftmost: "Leftmost", rightmost: "Rightmost" };

/** @param {Page} page */
export function parseTab(page) {
  const { inputs } = page;
  const text = inputs.editor("text", "Text", { rows: 1, maxRows: 4 });
  const lexer = inputs.editor("lexer", "Lexer's rules", { rows: 1, maxRows: 4 });
  const options = row(
    methodChoice(inputs),
    inputs.choice("derivation", "Derivation", DERIVATIONS),
    inputs.toggle("recover", "Recover from errors"),
    inputs.toggle("lexing", "Use a lexer"),
  );
  lexer.area.placeholder = "id [a-z]+";
  inputs.watch("lexing", (on) => {
    lexer.element.hidden = !on;
  });
  const keys = [
    ...GRAMMAR_KEYS,
    ...METHOD_KEYS,
    "text",
    "lexer",
    "lexing",
    "recover",
    "derivation",
  ];
  const view = page.view(keys, (values, call) => drawParse(values, call, text, inputs));
  view.classList.add("parse");
  return [options, columns(text.element, lexer.element), view];
}

/** @param {Values} values @param {Call} call @param {Editor} editor @param {Inputs} inputs */
async function drawParse(values, call, editor, inputs) {
  editor.mark("step", []);
  const { text, derivation } = values;
  const lexer = values.lexing && values.lexer.trim() ? lexerOf(values.lexer) : null;
  const request = { ...requestOf(values), text, lexer, recover: Boolean(values.recover) };
  const parse = (/** @type {Fields} */ options) => call("Parser.Parse", { ...request, ...options });
  const traced =
    text.length <= MAX_TRACED_CHARS &&
    (await withinLimits(parse({ trace: true, wholeSteps: true, derivation: derivation || null })));
  const parsed = traced || (await parse({ summaryOnly: text.length > MAX_TREE_CHARS }));
  const { accepted, steps, nodes, forms } = parsed;
  const samples = !accepted && !lexer && (await sampleButtons(values, call, inputs));
  const order = DERIVATIONS[/** @type {keyof typeof DERIVATIONS} */ (derivation)];
  const outcome = row(badge(accepted, accepted ? "Accepted" : "Rejected"), samples);
  outcome.classList.add("outcome");
  return [
    outcome,
    !traced && notice("note", "This parse is too long to step through."),
    parsed.cykTable && cykTables(parsed.cykTable),
    steps.length
      ? steppedParse(parsed, values.method, editor)
      : nodes.length > 0 && treePicture("Tree", nodes),
    forms.length > 0 && derivationTable(`${order} derivation`, forms),
  ];
}

/** A grammar that was just pasted rejects the old text. @param {Values} values @param {Call} call @param {Inputs} inputs */
async function sampleButtons(values, call, inputs) {
  /** @type {Fields[]} */
  const sentences = (await call("Parser.Analyze", { grammar: grammarOf(values) })).sentences;
  // No text matches the terminal for recovery.
  const short = sentences.filter(
    ({ text }) => text.length <= LONGEST_SAMPLE && !/\berror\b/.test(text),
  );
  const buttons = short.map(({ text }) => button(text || "ε", () => inputs.set({ text })));
  return buttons.length > 0 && ["Some sentences to try:", buttons];
}
