/** The requests that were edited, so that going to another operation loses none. */

import { storesInputs } from "../../bench/framing.js";
import { recall, remember } from "../../ui/storage.js";

const STORED = "registry-drafts";

/** @type {Record<string, {last: string, requests: Values}>} By the service's key. */
const drafts = (storesInputs && recall("sessionStorage", STORED)) || {};

/** Its requests hold passwords and tokens, which must stay out of links and storage. @param {string} service */
export function isSecret(service) {
  return /^uddi\/(publication|security)$/.test(service);
}

/** An empty request stands for the sample. @param {string} service @param {string} operation @param {string} request */
export function keepDraft(service, operation, request) {
  const requests = { ...drafts[service]?.requests, [operation]: request };
  drafts[service] = { last: operation, requests };
  const open = Object.entries(drafts).filter(([key]) => !isSecret(key));
  if (storesInputs) remember("sessionStorage", STORED, Object.fromEntries(open));
}

/** @param {string} service @param {string} operation */
export function draftOf(service, operation) {
  return drafts[service]?.requests?.[operation] ?? "";
}

/** The page's inputs for going to an operation: by default, the one last edited there.
 * @param {string} service @param {string} operation */
export function goingTo(service, operation = drafts[service]?.last ?? "") {
  return { service, operation, request: isSecret(service) ? "" : draftOf(service, operation) };
}
