/** An element of a reply as plain values. A list is always an array, and what is absent is null. */

/** @import {Type} from "./schema.js" */

const NUMBERS = new Set(["int", "long", "integer", "double", "float"]);
const ELEMENTS_PER_TURN = 10_000;

/** Reads a long reply over several turns, so that the page keeps answering meanwhile.
 * @param {Element} root @param {Type} type @returns {Promise<Fields>} */
export async function readRecord(root, type) {
  const record = {};
  /** @type {[Element, Type, Fields][]} */
  const waiting = [[root, type, record]];
  let count = 0;
  for (const [element, { fields }, values] of waiting) {
    for (const { name, place, type, repeated } of fields ?? []) {
      if (place === "element") values[name] = repeated ? [] : null;
      else
        values[name] = scalar(
          place === "content" ? element.textContent : element.getAttribute(name),
          type,
        );
    }
    for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
      const { localName } = child;
      const field = fields?.find((each) => each.name === localName);
      if (!field) continue;
      const value = field.type.fields ? {} : scalar(child.textContent, field.type);
      if (field.type.fields) waiting.push([child, field.type, /** @type {Fields} */ (value)]);
      if (field.repeated) values[localName].push(value);
      else values[localName] = value;
      if (++count % ELEMENTS_PER_TURN === 0) await nextTurn();
    }
    if (++count % ELEMENTS_PER_TURN === 0) await nextTurn();
  }
  return record;
}

/** A timer would do, but a background tab's timers fire only once a second. */
export function nextTurn() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resume) => {
    port1.onmessage = resume;
  });
}

/** @param {string | null} text @param {Type} type */
function scalar(text, { base }) {
  if (text === null) return null;
  if (base === "boolean") return text === "true";
  return NUMBERS.has(base) ? Number(text) : text;
}
