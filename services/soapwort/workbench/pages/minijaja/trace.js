/** The calls that run one program. The stops near the last are kept, so most steps need no call. */

import { Refusal } from "../../soap/failures.js";
import { isListing } from "./syntax.js";

/** @import {Call} from "../../bench/view.js" */

/** A half-typed loop often has no way out. These end it within a few hundredths of a second. */
const QUICK = { steps: 20_000_000, depth: 2000, heapCells: 1_000_000, outputChars: 10_000 };
/** A step of the stack machine costs far more than one of WebAssembly. */
const QUICK_LISTING = { ...QUICK, steps: 50_000 };
/** Enough to find the calls behind most errors, and quick enough to do so while typing. */
const QUICK_SEARCH = { ...QUICK_LISTING, depth: 200 };
export const PAST_THE_END = 2 ** 31 - 1;
const LONGEST_WINDOW = 60;
const ENTRIES_PER_WINDOW = 3000;
const EDITORS = { code: "source" };

/**
 * The lines and addresses at which a run can stop, or null if the program cannot be run.
 * @param {Values} values @param {Call} call
 */
export async function placesOf({ source, engine }, call) {
  const text = isListing(source) ? { code: source } : { source, engine };
  const request = { ...text, listPlaces: true, limits: QUICK };
  const { places } = await call("MiniJaJa.Debug", request, EDITORS, () => []);
  return places;
}

export class Trace {
  /** @type {Map<number, Fields>} By step. The last has the run's `error`, if there is one. */
  #stops = new Map();
  #program;
  #engine;

  /** @param {Values} values */
  constructor({ source, engine, omega }) {
    const text = isListing(source) ? { code: source } : { source };
    this.#program = { ...text, omegaAsZero: omega ? true : null };
    this.#engine = text.code ? null : engine;
  }

  get isListing() {
    return !this.#engine;
  }

  /**
   * `isTrial` tells whether the small budget of typing stopped it.
   * @param {Call} call @param {boolean} full Whether it gets the server's whole budget.
   * @returns {Promise<Fields>}
   */
  async run(call, full) {
    const [operation, quick] = this.#engine ? ["Run", QUICK] : ["RunJajaCode", QUICK_LISTING];
    const result = await this.#ask(call, operation, { limits: full ? null : quick });
    const frames = result.status === "runtimeError" ? await this.#callsAtError(call) : [];
    return { ...result, frames, isTrial: !full && result.error?.limit in quick };
  }

  /** A plain run keeps no calls, so they are known only if the debugger soon meets the error too.
   * @param {Call} call */
  async #callsAtError(call) {
    const { stops } = await this.#ask(call, "Debug", { step: PAST_THE_END, limits: QUICK_SEARCH });
    return stops[0]?.status === "runtimeError" ? stops[0].frames : [];
  }

  /** @param {number} step */
  known(step) {
    return this.#stops.get(step);
  }

  /** Whether a step can be shown, with what led to it. @param {number} step */
  covers(step) {
    return this.#stops.has(step) && (step === 0 || this.#stops.has(step - 1));
  }

  /** The stop that a command leads to. @param {Call} call @param {Fields} request */
  async find(call, request) {
    const [stop] = await this.#debug(call, request);
    return stop;
  }

  /**
   * Fetches the stops around a step, unless they are in hand.
   * @param {Call} call @param {number} step @param {Fields} near A stop of about the same size.
   */
  async cover(call, step, near) {
    if (this.covers(step)) return;
    const window = Math.max(
      2,
      Math.min(LONGEST_WINDOW, Math.floor(ENTRIES_PER_WINDOW / size(near))),
    );
    const first = Math.max(0, step - Math.floor(window / 2));
    const stops = await this.#debug(call, { step: first, window });
    // The server cuts a window short if it grows large.
    for (const wanted of [step - 1, step]) {
      if (wanted > stops[stops.length - 1].step)
        stops.push(await this.find(call, { step: wanted }));
    }
    this.#stops = new Map(stops.map((stop) => [stop.step, stop]));
  }

  /** @param {Call} call @param {Fields} request @returns {Promise<Fields[]>} */
  async #debug(call, request) {
    const { stops, error } = await this.#ask(call, "Debug", { engine: this.#engine, ...request });
    if (!stops.length) throw new Refusal(error.message);
    return stops.map((/** @type {Fields} */ stop) =>
      stop.status === "paused" ? stop : { ...stop, error },
    );
  }

  /**
   * How a run ends is told with its result, not under the editor: it may lie many steps ahead.
   * @param {Call} call @param {string} operation @param {Fields} request @returns {Promise<Fields>}
   */
  async #ask(call, operation, request) {
    const fields = { ...this.#program, ...request };
    const result = await call(`MiniJaJa.${operation}`, fields, EDITORS, (reply) =>
      isUnreadable(reply) ? reply.diagnostics : [],
    );
    /** @type {Diagnostic[]} */
    const diagnostics = result.diagnostics;
    if (isUnreadable(result)) throw new Refusal("The program has errors.", diagnostics);
    const error = diagnostics.find(({ severity }) => severity === "error");
    return { ...result, error };
  }
}

/** @param {Fields} result */
function isUnreadable({ status }) {
  return status === "syntaxError" || status === "typeError";
}

/** In entries, with ten characters counting as one. @param {Fields} stop */
function size(stop) {
  const cells = stop.heapBlocks.map((/** @type {Fields} */ block) => block.cells ?? "").join();
  return 1 + stop.quadruplets.length + (stop.output.length + cells.length) / 10;
}
