/** A request as XML, indented so that the very message can be shown. */

import { Refusal } from "./failures.js";

/** @import {Field} from "./schema.js" */

export const ENVELOPE = "http://schemas.xmlsoap.org/soap/envelope/";
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** @param {Field} element @param {Fields} request A field that is null or undefined is left out. */
export function writeRequest(element, request) {
  const body = write(element, request, "", "    ");
  return `<soap:Envelope xmlns:soap="${ENVELOPE}">\n  <soap:Body>\n${body}  </soap:Body>\n</soap:Envelope>`;
}

/** @param {string} text */
export function canBeSent(text) {
  return !NOT_XML.test(text);
}

/**
 * @param {Field} field @param {any} value @param {string} inherited The default namespace.
 * @param {string} indent
 */
function write(field, value, inherited, indent) {
  const { name, namespace, type } = field;
  let attributes = namespace === inherited ? "" : ` xmlns="${namespace}"`;
  let text = type.fields ? "" : escaped(value, /[&<>\r]/g, name);
  let inner = "";
  for (const key of type.fields ? Object.keys(value) : []) {
    if (!type.fields?.some((each) => each.name === key)) throw TypeError(`${name} has no ${key}`);
  }
  for (const part of type.fields ?? []) {
    const content = value[part.name];
    if (content === undefined || content === null) continue;
    if (part.place === "attribute") {
      attributes += ` ${part.name}="${escaped(content, /[&<>"\t\n\r]/g, part.name)}"`;
    } else if (part.place === "content") {
      text = escaped(content, /[&<>\r]/g, name);
    } else {
      for (const item of part.repeated ? content : [content]) {
        inner += write(part, item, namespace, `${indent}  `);
      }
    }
  }
  return `${indent}<${name}${attributes}>${inner ? `\n${inner}${indent}` : text}</${name}>\n`;
}

/** @param {unknown} value @param {RegExp} special @param {string} name */
function escaped(value, special, name) {
  const text = String(value);
  const odd = NOT_XML.exec(text);
  if (odd) {
    const code = odd[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    const line = text.slice(0, odd.index).split("\n").length;
    throw new Refusal(
      `Line ${line} of the ${name} has the character U+${code}, which XML cannot carry.`,
    );
  }
  return text.replace(special, (found) => ENTITIES[found] ?? `&#${found.charCodeAt(0)};`);
}
