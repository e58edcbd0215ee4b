/** What a question asks. */

import { diagram } from "../../ui/diagram.js";
import { h, row } from "../../ui/dom.js";
import { listing } from "../../ui/listing.js";
import { notice } from "../../ui/notices.js";

/** @param {Fields} question */
export function statement({ statementHtml, terms, needsStudent, given, picture }) {
  const text = given && listing("Given", given, "given.txt");
  return [
    rendered(statementHtml),
    terms.length > 0 &&
      row(terms.map((/** @type {string} */ term) => h("span", { class: "term" }, term))),
    needsStudent &&
      notice("note", "Each student has a variant: give your name above to see yours."),
    picture
      ? [diagram("Given", picture), h("details", {}, h("summary", {}, "As text"), text)]
      : text,
  ];
}

/** The server made this from Markdown, and escaped any HTML in that. @param {string} html */
export function rendered(html) {
  // The page's policy forbids the style with which Markdown aligns a column.
  const allowed = html.replace(/<(t[hd]) style="text-align:(\w+)">/g, '<$1 class="$2">');
  const { body } = new DOMParser().parseFromString(allowed, "text/html");
  for (const link of body.querySelectorAll("a")) link.target = "_blank";
  return h("div", { class: "statement stack" }, [...body.childNodes]);
}
