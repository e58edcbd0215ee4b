/**
 * Where the user is in a run. The input `step` is the stop that is shown, or empty for a whole run.
 * Only a button, an example or a link leads to a stop, so typing never makes a long call to Debug.
 */

import { fill, h } from "../../ui/dom.js";
import { numbersIn } from "./breakpoints.js";
import { drawRun, drawStop } from "./results.js";
import { PAST_THE_END, Trace } from "./trace.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Breakpoints} from "./breakpoints.js" */
/** @import {Panes} from "./panes.js" */

/** @typedef {{command: string, backward: boolean}} Move */

const MAX_WAITING = 20;

export class Session {
  #panel = h("div", { class: "stack" });
  /** It outlasts the panel's content, so that a screen reader announces each change. */
  #caption = h("div", { "aria-live": "polite" });
  #trace = new Trace({ source: "" });
  #traced = "";
  /** @type {number | null} */
  #step = null;
  /** @type {Fields | undefined} The stop that changes are marked against, if not the one before. */
  #since;
  /** @type {Move[]} They wait their turn, because a call that is dropped still holds a worker. */
  #moves = [];
  #full = false;
  #isRecording = false;
  #inputs;
  #panes;
  #breakpoints;
  #links = {
    goTo: (/** @type {Place} */ place) => this.#panes.source.select(place),
    debugEnd: () => this.move({ command: "stay", backward: true }),
  };

  /** @param {Page} page @param {Panes} panes @param {Breakpoints} breakpoints */
  constructor(page, panes, breakpoints) {
    this.#breakpoints = breakpoints;
    this.#inputs = page.inputs;
    this.#panes = panes;
    this.view = page.view(["source", "engine", "omega"], (values, call) =>
      this.#draw(values, call),
    );
    this.view.classList.add("state");
    page.inputs.keep("step", "", (text) => this.#isRecording || this.#reset(text));
  }

  get isWaiting() {
    return this.view.ariaBusy === "true";
  }

  /** Runs the program to its end, with the server's whole budget. */
  run() {
    this.#comeIntoSight();
    if (this.#full && this.isWaiting) return;
    this.#full = true;
    this.#moves = [];
    this.#record(null);
    this.view.redraw();
  }

  /** @param {Move} move */
  move(move) {
    this.#comeIntoSight();
    this.#full = false;
    const step = this.#neighbour(move);
    const isCurrent = !this.isWaiting && !this.view.querySelector(".stale");
    if (this.isWaiting && this.#moves.length) {
      if (this.#moves.length < MAX_WAITING) this.#moves.push(move);
    } else if (isCurrent && step !== null && this.#trace.covers(step)) {
      this.#record(step);
      this.#showStop(step);
    } else {
      this.#moves = [move];
      this.view.redraw();
    }
  }

  #comeIntoSight() {
    const { values, defaults } = this.#inputs;
    if (values.tab !== defaults.tab) this.#inputs.set({ tab: defaults.tab });
  }

  /** An edit, an example or a link has set the step. @param {string} text */
  #reset(text) {
    const [step = null] = numbersIn(text);
    // The other inputs that come with it are not all set yet.
    if (step !== this.#step || this.#moves.length) queueMicrotask(this.view.redraw);
    this.#step = step;
    this.#since = undefined;
    this.#moves = [];
    this.#full = false;
  }

  /** @param {number | null} step @param {Fields} [since] */
  #record(step, since) {
    this.#step = step;
    this.#since = since;
    this.#isRecording = true;
    // As if typed, because browsers ration changes of address and a held key makes many.
    this.#inputs.set({ step: String(step ?? "") }, true);
    this.#isRecording = false;
  }

  /** @param {Values} values @param {Call} call */
  async #draw(values, call) {
    if (this.#traced !== JSON.stringify(values)) {
      this.#traced = JSON.stringify(values);
      this.#trace = new Trace(values);
      this.#since = undefined;
      this.#panes.show(null);
    }
    if (this.#step !== null && !this.#trace.covers(this.#step)) {
      await this.#go(call, { step: this.#step });
    }
    for (const moves = this.#moves; moves.length; moves.shift()) await this.#make(call, moves[0]);
    if (this.#step === null) this.#showRun(await this.#trace.run(call, this.#full));
    else this.#showStop(this.#step);
    return [this.#caption, this.#panel];
  }

  /** @param {Call} call @param {Move} move */
  async #make(call, move) {
    const origin = this.#here();
    const step = this.#neighbour(move);
    if (origin && step !== null) {
      await this.#trace.cover(call, step, origin);
      this.#record(step);
      return;
    }
    const { breakpoints, isAtStart } = (await this.#breakpoints.usable(call)) ?? {};
    // A move stops only after the step that it starts from, so it would miss the first step.
    if (!origin && !move.backward && (move.command !== "continue" || isAtStart)) {
      await this.#go(call, { step: 0 });
    } else {
      const from = origin?.step ?? (move.backward ? PAST_THE_END : 0);
      // A call that is stepped over counts as one change.
      const since = !move.backward && move.command !== "continue" ? origin : undefined;
      await this.#go(call, { step: from, ...move, breakpoints }, since);
    }
  }

  /** @param {Call} call @param {Fields} request @param {Fields} [since] */
  async #go(call, request, since) {
    const stop = await this.#trace.find(call, request);
    await this.#trace.cover(call, stop.step, stop);
    this.#record(stop.step, since);
  }

  #here() {
    return this.#step === null ? undefined : this.#trace.known(this.#step);
  }

  /** The step that a move leads to, if that takes no search. @param {Move} move */
  #neighbour({ command, backward }) {
    const here = this.#here();
    if (!here) return null;
    if (backward ? here.step === 0 : here.status !== "paused") return here.step;
    return command === "stepIn" ? here.step + (backward ? -1 : 1) : null;
  }

  /** @param {Fields} result */
  #showRun(result) {
    this.#show(drawRun(result, this.#full, this.#links), result.isTrial ? null : result.error);
  }

  /** @param {number} step */
  #showStop(step) {
    const stop = this.#trace.known(step);
    // Only a run that the clock ended can be shorter the second time.
    if (!stop) return this.#reset("0");
    const before = this.#since ?? this.#trace.known(step - 1) ?? stop;
    this.#show(drawStop(stop, before, this.#trace.isListing, this.#links), stop);
  }

  /** @param {Content[]} drawn @param {Fields | null} place */
  #show([caption, ...rest], place) {
    fill(this.#caption, caption);
    fill(this.#panel, rest);
    this.#panes.show(place ?? null);
    requestAnimationFrame(() => scrollToChanges(this.#panel));
  }
}

/** @param {HTMLElement} panel */
function scrollToChanges(panel) {
  for (const box of panel.querySelectorAll(".memory .scroller")) {
    const { top, height } = box.getBoundingClientRect();
    const change = box.querySelector("mark")?.getBoundingClientRect();
    if (box.matches("pre")) box.scrollTop = box.scrollHeight;
    else if (change && change.bottom > top + height) box.scrollTop = change.top - top - height / 2;
  }
}
