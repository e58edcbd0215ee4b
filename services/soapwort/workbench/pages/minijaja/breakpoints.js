/** Breakpoints are kept as text, such as "6 12", so that a link holds them. */

import { notice } from "../../ui/notices.js";
import { placesOf } from "./trace.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */

/** @typedef {{lines: number[], addresses: number[]}} Places */

const KEYS = ["source", "engine", "lines", "addresses"];
const MAX_NOTES = 3;

/** Moves or removes each breakpoint that no run can hit, whatever set it, and says so. */
export class Breakpoints {
  /** @type {{program: string, places: Places | null}} */
  #known = { program: "", places: null };
  /** What was last changed, and the inputs that this left. */
  #told = { inputs: "", notes: /** @type {string[]} */ ([]) };
  #inputs;

  /** @param {Page} page */
  constructor(page) {
    this.#inputs = page.inputs;
    this.view = page.view(KEYS, (_, call) => this.#check(call));
    this.view.classList.add("breakpoint-notes");
  }

  /**
   * The breakpoints as they will stand once checked, or null if the program has errors.
   * @param {Call} call
   */
  async usable(call) {
    const { source, engine, lines, addresses } = this.#inputs.values;
    const wanted = { lines: numbersIn(lines), addresses: numbersIn(addresses) };
    if (!lines && !addresses) return { breakpoints: wanted, notes: [], isAtStart: false };
    const program = JSON.stringify([source, engine]);
    if (program !== this.#known.program) {
      this.#known = { program, places: await placesOf({ source, engine }, call) };
    }
    const { places } = this.#known;
    return places && fitted(wanted, places);
  }

  /** @param {Call} call */
  async #check(call) {
    const found = await this.usable(call);
    this.view.classList.toggle("unchecked", !found);
    const inputs = () => JSON.stringify(KEYS.map((key) => this.#inputs.values[key]));
    if (found?.notes.length) {
      const { lines, addresses } = found.breakpoints;
      this.#inputs.set({ lines: lines.join(" "), addresses: addresses.join(" ") });
      this.#told = { inputs: inputs(), notes: found.notes };
    }
    if (this.#told.inputs !== inputs()) {
      this.#told = { inputs: "", notes: [] };
      return null;
    }
    const { notes } = this.#told;
    const more = notes.length > MAX_NOTES && ` And ${notes.length - MAX_NOTES} more.`;
    return notice("note", notes.slice(0, MAX_NOTES).join(" "), more);
  }
}

/** @param {Places} wanted @param {Places} places */
function fitted(wanted, places) {
  const [lines, addresses] = [new Set(), new Set()];
  const notes = new Set();
  for (const line of wanted.lines) {
    const next = places.lines.find((each) => each >= line);
    const outcome = next ? `moved to line ${next}` : "was removed";
    if (next) lines.add(next);
    if (next !== line) notes.add(`No run can stop on line ${line}, so its breakpoint ${outcome}.`);
  }
  for (const address of wanted.addresses) {
    const cause = places.addresses.length ? "No run can" : "Stepping by Source cannot";
    if (places.addresses.includes(address)) addresses.add(address);
    else notes.add(`${cause} stop at address ${address}, so its breakpoint was removed.`);
  }
  return {
    breakpoints: { lines: [...lines], addresses: [...addresses] },
    notes: [...notes],
    isAtStart: lines.has(places.lines[0]) || addresses.has(1),
  };
}

/** @param {string} text */
export function numbersIn(text) {
  return (text.match(/\b\d{1,9}\b/g) ?? []).map(Number);
}

/** @param {string} text @param {number} number */
export function toggled(text, number) {
  const numbers = new Set(numbersIn(text));
  if (!numbers.delete(number)) numbers.add(number);
  return [...numbers].sort((a, b) => a - b).join(" ");
}

/**
 * Breakpoints follow their lines through an edit, and go when their lines do.
 * @param {string} text @param {string} before @param {string} after
 */
export function followed(text, before, after) {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) head++;
  let tail = 0;
  while (tail < shorter - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const follow = (/** @type {number} */ line) => {
    if (line > old.length - tail) return line + now.length - old.length;
    return line <= now.length - tail ? line : [];
  };
  return numbersIn(text).flatMap(follow).join(" ");
}
