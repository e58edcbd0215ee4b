/** What can be said of a program without running it: its errors, and its abstract syntax. */

import { Refusal } from "../../soap/failures.js";
import { h } from "../../ui/dom.js";
import { notice, remark, verdict } from "../../ui/notices.js";
import { counted } from "../../ui/words.js";
import { treePicture } from "../parser/trees.js";
import { isListing } from "./syntax.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Editor} from "../../ui/editor.js" */

export const NOT_A_PROGRAM = "This tab needs a MiniJaJa program, and the editor holds JajaCode.";

/** @param {Page} page @param {Editor} editor */
export function checkTab(page, editor) {
  return page.view(["source"], async ({ source }, call) => {
    if (isListing(source)) return notice("note", NOT_A_PROGRAM);
    const { valid, diagnostics } = await call("MiniJaJa.Check", { source });
    /** @type {Diagnostic[]} */
    const found = diagnostics;
    const errors = found.filter(({ severity }) => severity === "error");
    const remarks = found.map((each) => remark(each, (place) => editor.select(place)));
    return [
      verdict(
        valid,
        valid ? "The syntax and the types are right." : `${counted(errors.length, "error")}.`,
      ),
      h("div", { class: "remarks" }, remarks),
    ];
  });
}

/** @param {Page} page */
export function treeTab(page) {
  return page.view(["source"], async ({ source }, call) => {
    if (isListing(source)) return notice("note", NOT_A_PROGRAM);
    const { status, nodes, diagnostics } = await call("MiniJaJa.Parse", { source });
    if (status !== "ok") throw new Refusal("The program has errors.", diagnostics);
    const drawn = nodes.map((/** @type {Fields} */ { kind, value, parent }) => ({
      symbol: kind,
      text: value,
      parent,
      isOpen: value === null,
    }));
    return treePicture("Abstract syntax", drawn);
  });
}
