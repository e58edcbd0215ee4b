/** The page's lexer against another. */

import { code, columns, row } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { visible } from "../../ui/words.js";
import { lexerOf } from "./specs.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */

/** @type {Values} */
const ROLES = {
  token: "a token",
  skipped: "skipped",
  error: "an error",
  end: "the end of the scan",
  fatal: "an error that stops the scan",
  endless: "an endless loop",
};

/** @param {Page} page */
export function compareTab(page) {
  const { inputs } = page;
  const other = inputs.editor("other", "Other rules", { rows: 5, maxRows: 12 });
  const keys = ["lexer", "other", "ignoreKinds"];
  const view = page.view(keys, drawCompared);
  return [row(kindsToggle(inputs)), columns(other.element, view)];
}

/** Comparing and grading each have one, and they agree. @param {Inputs} inputs */
export function kindsToggle(inputs) {
  return inputs.toggle("ignoreKinds", "Ignore the kinds' names");
}

/** @param {Values} values @param {Call} call */
async function drawCompared({ lexer, other, ignoreKinds }, call) {
  if (!other.trim()) return notice("note", "Type rules to compare with this page's.");
  const request = {
    left: lexerOf(lexer),
    right: lexerOf(other),
    ignoreKinds: Boolean(ignoreKinds),
  };
  const editors = { left: "lexer", right: "other" };
  const { counterexample } = await call("Lexer.Compare", request, editors);
  if (!counterexample) return verdict(true, "They give the same tokens for every text.");
  const { text, leftCut, rightCut } = counterexample;
  return [
    verdict(false, "They differ on ", code(visible(text)), "."),
    columns(cutTable("By this page's rules", leftCut), cutTable("By the other rules", rightCut)),
  ];
}

/** @param {string} title @param {Fields[]} pieces */
function cutTable(title, pieces) {
  return table(title, pieces, [
    ["Text", ({ text }) => visible(text)],
    ["Is", ({ role, kind }) => kind ?? ROLES[role]],
  ]);
}
