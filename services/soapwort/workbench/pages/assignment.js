/** A teacher's sheets. Answers and names are not among the page's inputs, so no link holds them. */

import { writeLink } from "../bench/links.js";
import { code, fill, h, row } from "../ui/dom.js";
import { notice } from "../ui/notices.js";
import { clearButton } from "./assignment/drafts.js";
import { LIST, Sheet } from "./assignment/sheet.js";

/** @import {Example, Page} from "../bench/page.js" */
/** @import {Draw} from "../bench/view.js" */

export const summary = "Answer a sheet, check your answers, and download them to hand in.";

/** @type {Example[]} */
export const examples = [{ name: "The sheets", values: LIST }];

/** The answer is a wrong one, since anyone can read it here. @type {Samples} */
export const samples = { all: { name: "1-automata" }, Answer: { question: "2", text: "a(a|b)*" } };

/** @param {Page} page */
export function build(page) {
  const holder = h("div");
  const list = page.view([], drawList);
  /** @type {Map<string, Sheet>} Each is kept, so that a reply can reach only its own. */
  const sheets = new Map();
  page.inputs.keep("list");
  page.inputs.keep("sheet", "", (name) => {
    if (name && !sheets.has(name)) sheets.set(name, new Sheet(page, name));
    const sheet = sheets.get(name);
    fill(holder, sheet?.element ?? list);
    (sheet?.heading ?? list).redrawSoon();
  });
  return holder;
}

/** @type {Draw} */
async function drawList(_, call) {
  const { sheets } = await call("Assignment.ListSheets", {});
  const links = sheets.map((/** @type {Fields} */ { name, title }) =>
    h("a", { class: "card", href: writeLink("assignment", { sheet: name }) }, title),
  );
  const none = [
    "No sheet is on offer yet: ask your teacher when one will be. A teacher offers a folder of ",
    ["them with ", code("soapwort serve --assignments FOLDER"), "."],
  ];
  return [
    links.length ? h("div", { class: "offer" }, links) : notice("note", none),
    row(clearButton()),
  ];
}
