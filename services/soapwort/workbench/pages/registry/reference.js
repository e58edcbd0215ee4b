/** An operation's records and choices, as its WSDL documents them. */

import { card, code, h } from "../../ui/dom.js";

/** @import {Field, Operation, Type} from "../../soap/schema.js" */

/** What stands in backticks is a name. @param {string} doc */
export function paragraphs(doc) {
  const marked = (/** @type {string} */ text) =>
    text.split("`").map((part, at) => (at % 2 ? code(part) : part));
  return doc ? doc.split("\n\n").map((text) => h("p", {}, marked(text))) : null;
}

/** @param {Operation} operation */
export function reference({ request, response }) {
  const described = (/** @type {Field | null} */ message) =>
    h("div", { class: "stack" }, message ? fieldsOf(message.type, 1) : "The reply is empty.");
  return [
    card("The request's fields", null, described(request)),
    card("The reply's fields", null, described(response)),
  ];
}

/** @param {Type} type @param {number} open How many levels start unfolded. @returns {Content} */
function fieldsOf(type, open) {
  const lines = (type.fields ?? []).map((field) => {
    const { name, doc, fields, base, choices } = field.type;
    const count = field.repeated ? "any number" : field.required ? "required" : "optional";
    const kind = fields ? name : choices.join(" | ") || base;
    const place = field.place === "attribute" && ", an attribute";
    const line = [
      h("b", {}, code(field.name)),
      " ",
      code(kind),
      " ",
      h("span", { class: "help" }, count, place),
    ];
    if (!fields && !doc) return h("li", {}, line, paragraphs(field.doc));
    const inner = [paragraphs(field.doc), paragraphs(doc), fieldsOf(field.type, open - 1)];
    return h("li", {}, h("details", { open: open > 0 }, h("summary", {}, line), inner));
  });
  return lines.length > 0 && h("ul", { class: "fields" }, lines);
}
