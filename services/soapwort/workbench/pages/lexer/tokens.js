/** A text's tokens, coloured in place and listed. */

import { button, h, row } from "../../ui/dom.js";
import { table } from "../../ui/table.js";
import { counted, visible } from "../../ui/words.js";
import { looks } from "./looks.js";
import { lexerOf } from "./specs.js";

/** @import {Draw} from "../../bench/view.js" */
/** @import {Editor} from "../../ui/editor.js" */
/** @import {Column} from "../../ui/table.js" */

const SHOWN_CHARS = 2000;

/** What a flex action gives a parser. @type {Column<Fields>} */
const RETURNS = ["Returns", ({ returns }) => returns];

/** @param {Editor} editor Of the text. @returns {Draw} */
export function tokenizer(editor) {
  const lookOf = looks();
  let colouredBy = "";
  return async ({ lexer, text }, call) => {
    // Rules that cannot be read must not leave the last ones' colours.
    if (lexer !== colouredBy) editor.mark("tokens", []);
    /** @type {Fields[]} */
    const tokens = (await call("Lexer.Tokenize", { lexer: lexerOf(lexer), text })).tokens;
    const byKind = Map.groupBy(tokens, ({ kind }) => kind);
    const kinds = [...byKind.keys()].sort((a, b) => lexer.indexOf(a) - lexer.indexOf(b));
    const classes = new Map(kinds.map((kind) => [kind, lookOf(lexer, kind)]));
    const marks = tokens.map(({ kind, text, line, column }) => {
      const from = editor.lines.offset(line, column);
      return { from, to: from + text.length, kind: classes.get(kind) ?? "" };
    });
    editor.mark("tokens", marks);
    colouredBy = lexer;
    const chip = (/** @type {string} */ kind) => h("code", { class: classes.get(kind) }, kind);
    const legend = kinds.map((kind) =>
      h("span", { class: "field" }, chip(kind), `× ${byKind.get(kind)?.length}`),
    );
    return [row(legend), tokenTable(tokens, chip, editor)];
  };
}

/** @param {Fields[]} tokens @param {(kind: string) => Content} chip @param {Editor} editor */
function tokenTable(tokens, chip, editor) {
  const link = (/** @type {Fields} */ { line, column, text }) =>
    button(visible(text.slice(0, SHOWN_CHARS)) + (text.length > SHOWN_CHARS ? "…" : ""), () =>
      editor.select({ line, column, endColumn: column + [...text].length }),
    );
  return table(counted(tokens.length, "token"), tokens, [
    ["Kind", ({ kind }) => chip(kind)],
    ["Text", link, ({ text }) => visible(text)],
    ["Line", ({ line }) => line],
    ["Column", ({ column }) => column],
    ...(tokens[0]?.returns ? [RETURNS] : []),
  ]);
}
