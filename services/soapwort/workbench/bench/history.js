/**
 * Where a page's inputs are kept: in the address, in the tab's history and in its storage.
 *
 * An address holds only a short link, and the storage may be full. So each entry of the history has
 * the inputs as its state, which Back, Forward and a reload all bring back.
 */

import { recall, remember } from "../ui/storage.js";
import { isFrameView, storesInputs } from "./framing.js";

const LONGEST_ADDRESS = 8000;
const [NAVIGATION] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const IS_RELOADED = NAVIGATION?.type === "reload";

export class PageHistory {
  /** @type {Map<string, Values>} By entry. Its state lags behind the typing, and this does not. */
  #latest = new Map();
  #entry = "";
  #address = "";
  #formerAddress = "";
  #page;

  /** @param {string} page */
  constructor(page) {
    this.#page = page;
  }

  /** Whether the browser still has the address that this page last had. */
  get isAtAddress() {
    return location.hash === this.#address;
  }

  /**
   * Takes over the entry that the browser is at. `returned` is what it held, if it was seen before.
   * `stored` is what the page held last, if that was before a reload.
   * @returns {{returned?: Values, stored?: Values}}
   */
  enter() {
    const state = history.state?.page === this.#page ? history.state : null;
    const stored = storesInputs && !this.#entry ? recall("sessionStorage", this.#page) : null;
    // A reload keeps the address at which it began, though the page may have moved on by its end.
    const addresses = [stored?.address, IS_RELOADED && stored?.former];
    const isStoredHere = state ? stored?.entry === state.entry : addresses.includes(location.hash);
    this.#entry = state?.entry ?? newEntry();
    this.#address = location.hash;
    const kept = isStoredHere ? stored.values : state?.values;
    return { returned: this.#latest.get(this.#entry) ?? kept, stored: stored?.values };
  }

  /** So Back returns to what the page holds. In a frame, Back is the course page's. */
  push() {
    if (isFrameView) return;
    this.#entry = newEntry();
    history.pushState(null, "");
  }

  /** For every change. @param {Values} values */
  note(values) {
    this.#latest.set(this.#entry, { ...values });
  }

  /** For a pause in typing. @param {string} link @param {Values} values */
  write(link, values) {
    // The browser may have gone to another entry, and not have said so yet.
    const isHere = this.isAtAddress && (history.state?.entry ?? this.#entry) === this.#entry;
    // A frame's own address stays the teacher's, so that there is something to start again from.
    if (isFrameView || !isHere) return;
    const address = link.length > LONGEST_ADDRESS ? `#${this.#page}` : link;
    const state = { page: this.#page, entry: this.#entry };
    try {
      history.replaceState({ ...state, values }, "", address);
    } catch {
      // Some browsers limit a state's size.
      history.replaceState(state, "", address);
    }
    if (!this.isAtAddress) this.#formerAddress = this.#address;
    this.#address = location.hash;
  }

  /** @param {Values} values */
  store(values) {
    if (!storesInputs || !this.#entry) return;
    const place = { entry: this.#entry, address: this.#address, former: this.#formerAddress };
    remember("sessionStorage", this.#page, { ...place, values });
  }
}

/** It differs from those made before a reload too. */
function newEntry() {
  return `${Date.now()} ${Math.random()}`;
}
