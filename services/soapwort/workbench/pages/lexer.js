/** A lexer's rules beside a text, with the tokens coloured in place. */

import { diagram } from "../ui/diagram.js";
import { code, h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { compareTab } from "./lexer/comparing.js";
import { lexerOf } from "./lexer/specs.js";
import { tokenizer } from "./lexer/tokens.js";

/** @import {Example, Page} from "../bench/page.js" */

export const summary = "The longest match wins, then the first rule.";

/** @type {Example[]} */
export const examples = [
  {
    name: "Keywords, names and numbers",
    values: {
      lexer: `define letter [a-zA-Z_]

KEYWORD  if|then|else
NAME     {letter}({letter}|[0-9])*
NUMBER   [0-9]+(\\.[0-9]+)?
SIGN     <=|:=|[-+*<]
skip BLANK \\s+`,
      text: "if iffy <= 10\nthen rate := rate * 1.05\nelse rate := 0",
    },
  },
  {
    name: "JSON",
    files: { lexer: "json.lex" },
    values: { text: '{\n  "name": "soapwort",\n  "petals": [5, -1.5e3],\n  "edible": false\n}' },
  },
  {
    name: "A flex file",
    files: { lexer: "sums.l" },
    values: { text: "let rate = 1.05; # a comment\nlet total = rate + (rate + 2);" },
  },
  { name: "MiniJaJa's own lexer", values: { lexer: "minijaja" }, files: { text: "fib.mjj" } },
  {
    name: "Mistakes: a hidden rule, a stray character",
    values: { lexer: "NAME [a-z]+\nIF   if\nskip BLANK \\s+", text: "if cost @ home" },
  },
  {
    name: "Two lexers: a keyword that comes too late",
    files: { lexer: "class/lexers/right.l", other: "class/lexers/keyword-last.l" },
    values: { text: "let x = 1;", tab: "compare" },
  },
];

const numbers = { text: "NUMBER [0-9]+" };
const digits = { text: "NUMBER [0-9]" };

/** @type {Samples} */
export const samples = {
  all: {
    lexer: { builtin: "minijaja" },
    text: "x += 1;",
    left: numbers,
    right: digits,
    reference: numbers,
    submissions: [{ id: "digits", lexer: digits }],
  },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const help = [
    "A flex file, or a name and a regex on each line, after any of ",
    code("define"),
    ", ",
    code("skip"),
    " and ",
    code("nocase"),
    ".",
  ];
  const rules = inputs.editor("lexer", "Rules", { rows: 9, maxRows: 12, help });
  const text = inputs.editor("text", "Text", { rows: 9, maxRows: 12 });
  const tokens = page.view(["lexer", "text"], tokenizer(text));
  const scanner = page.view(["lexer", "scanner"], async (values, call) => {
    if (!values.scanner) return null;
    const built = await call("Lexer.BuildScanner", {
      lexer: lexerOf(values.lexer),
      export: "svg",
      summaryOnly: true,
    });
    return diagram(`Scanner: ${counted(built.stateCount, "state")}`, built.handout);
  });
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "columns pair-of-texts" }, rules.element, text.element),
    inputs.tabs([
      ["tokens", "Tokens", [inputs.toggle("scanner", "Draw the scanner's DFA"), scanner, tokens]],
      ["compare", "Compare", compareTab(page)],
    ]),
  );
}
