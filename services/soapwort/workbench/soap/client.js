/** Calls to the server that served the page. Routes are relative, so a path prefix needs nothing. */

import { LimitExceeded, Refusal, Unavailable } from "./failures.js";
import { nextTurn, readRecord } from "./reader.js";
import { readService } from "./schema.js";
import { ENVELOPE, writeRequest } from "./writer.js";

/** @import {Service} from "./schema.js" */

/**
 * @typedef {object} Exchange
 * @property {Service} service
 * @property {string} operation
 * @property {Fields} values The request's fields.
 * @property {string} request
 * @property {string} reply
 */

const RETRY_SECONDS = 3;
/** @type {Map<string, Promise<Service>>} */
const described = new Map();

/** @param {string} name A service, such as `Lexer`, or a route, such as `uddi/inquiry`. */
export function describe(name) {
  const path = name.includes("/") ? name : `soap/${name.toLowerCase()}`;
  let service = described.get(path);
  if (!service) {
    service = download(`${path}?wsdl`).then((text) => readService(parse(text), path));
    described.set(path, service);
    service.catch(() => described.delete(path));
  }
  return service;
}

/**
 * Gives the operation's result. `observe` is shown the messages, even those of a fault.
 * @param {string} name @param {string} operation @param {Fields} values
 * @param {AbortSignal} signal @param {(exchange: Exchange) => void} observe
 * @returns {Promise<Fields>}
 */
export async function call(name, operation, values, signal, observe) {
  const service = await describe(name);
  const element = service.operations.get(operation)?.request;
  if (!element) throw new Refusal(`This server's ${service.name} has no operation ${operation}.`);
  const request = writeRequest(element, values);
  const reply = await post(service, request, signal);
  observe({ service, operation, values, request, reply });
  const body = await readReply(service, reply);
  signal.throwIfAborted();
  return body[`${operation}Result`] ?? body;
}

/** @param {Service} service @param {string} body @param {AbortSignal} [signal] */
export function post(service, body, signal) {
  const headers = { "Content-Type": "text/xml; charset=utf-8" };
  return download(service.path, { method: "POST", headers, body, signal });
}

/** @param {string} url @param {RequestInit} options */
export async function download(url, options = {}) {
  try {
    const response = await fetch(url, options);
    // A fault is XML. Any other failure is a proxy's page about a server that is gone.
    const isFault = response.headers.get("Content-Type")?.includes("xml");
    if (response.ok || isFault) return await response.text();
  } catch {
    options.signal?.throwIfAborted();
  }
  throw lost();
}

/** @param {Service} service @param {string} text */
async function readReply(service, text) {
  await nextTurn();
  const payload = parse(text).querySelector(":root > Body")?.firstElementChild;
  if (!payload) return {};
  if (payload.namespaceURI !== ENVELOPE) return readElement(service, payload);
  const reason = payload.querySelector("faultstring")?.textContent ?? "";
  const detail = payload.querySelector("detail")?.firstElementChild;
  const fields = detail ? await readElement(service, detail) : {};
  if (detail?.localName === "Busy") {
    throw new Unavailable("The server is busy.", fields.retryAfterSeconds);
  }
  if (detail?.localName === "LimitExceeded") throw new LimitExceeded(causeIn(reason), fields.limit);
  throw new Refusal(`The server refused this: ${reason}`, fields.diagnostics);
}

/** Without the names that only the server's keeper has a use for. @param {string} reason */
function causeIn(reason) {
  return reason.replace(/( \(the limit '\w+'\))?( \[request \S+\])?$/, "");
}

/** @param {Service} service @param {Element} element @returns {Promise<Fields>} */
async function readElement(service, element) {
  const declared = service.elements.get(`{${element.namespaceURI}}${element.localName}`);
  return declared ? readRecord(element, declared.type) : {};
}

/** @param {string} text */
function parse(text) {
  if (!/^\s*(<\?xml|<(\w+:)?Envelope)/.test(text)) throw lost();
  return new DOMParser().parseFromString(text, "text/xml");
}

function lost() {
  return new Unavailable("The server cannot be reached.", RETRY_SECONDS);
}
