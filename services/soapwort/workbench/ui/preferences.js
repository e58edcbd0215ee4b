/** A visitor's choices of layout. A frame in a course's page stores none. */

import { recall, remember } from "./storage.js";

/** @param {string} key */
export function preference(key) {
  return window === top ? recall("localStorage", key) : null;
}

/** @param {string} key @param {unknown} value */
export function prefer(key, value) {
  if (window === top) remember("localStorage", key, value);
}
