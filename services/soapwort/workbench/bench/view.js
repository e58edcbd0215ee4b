/** A result that follows some inputs. Only the newest run may show anything. */

import { call } from "../soap/client.js";
import { Refusal, Unavailable } from "../soap/failures.js";
import { button, fill, h, row } from "../ui/dom.js";
import { notice, remark } from "../ui/notices.js";
import { reword } from "./wording.js";

/** @import {Exchange} from "../soap/client.js" */

/**
 * Calls an operation, such as `Lexer.Tokenize`, and gives its result. `inputs` gives, for a field of
 * the request, the key of the editor in which its diagnostics belong; by default the names are equal.
 * `complaints` picks the diagnostics to show from a result, if they are not just its own.
 * Once the run is outdated a call throws, so code after it may touch the page.
 * @typedef {(operation: string, request: Fields, inputs?: Values, complaints?: Complaints) => Promise<Fields>} Call
 * @typedef {(result: Fields) => Diagnostic[]} Complaints
 * @typedef {(values: Values, call: Call) => Content | Promise<Content>} Draw
 * @typedef {{run: AbortController, exchanges: Exchange[], diagnostics: Diagnostic[]}} Run
 *
 * @typedef {object} Host
 * @property {(key: string) => boolean} hasEditor
 * @property {Map<string, string>} labels
 * @property {() => void} settled
 * @property {() => void} refresh
 * @property {View[]} views All of the page's. They stop together, and run again together.
 */

// An answer that comes sooner would only make the page flicker.
const GREY_MILLISECONDS = 400;
const STOP_MILLISECONDS = 1000;

export class View {
  /** @type {Exchange[]} Those of the run that is shown. */
  exchanges = [];
  /** @type {Diagnostic[]} Each `input` is an editor's key. */
  diagnostics = [];
  #status = h("div", { class: "status", role: "status" });
  #content = h("div", { class: "stack", tabindex: -1 });
  element = h("div", { class: "view", tabindex: -1 }, this.#status, this.#content);
  #run = new AbortController();
  /** @type {string[] | null} The inputs of the newest run. */
  #seen = null;
  #retry = 0;
  #greying = 0;
  #offeringStop = 0;
  /** @type {"slow" | "stopped" | null} */
  #state = null;
  #keys;
  #draw;
  #host;

  /**
   * @param {string[]} keys The inputs that it follows. `draw` is given no others.
   * @param {Draw} draw
   * @param {Host} host
   */
  constructor(keys, draw, host) {
    this.#keys = keys;
    this.#draw = draw;
    this.#host = host;
  }

  get isShown() {
    return this.element.isConnected && !this.element.closest("[hidden]");
  }

  /** Drops the run in hand at once if its inputs have changed. @param {Values} values */
  notice(values) {
    if (this.#keys.some((key, at) => values[key] !== this.#seen?.[at])) this.outdate();
  }

  outdate() {
    this.#run.abort();
    clearTimeout(this.#retry);
    clearTimeout(this.#offeringStop);
    this.#seen = null;
    this.element.ariaBusy = "true";
    // Whoever opens a hidden tab has not seen its result go out of date.
    if (this.#state || !this.isShown) this.#grey();
    else this.#greying ||= setTimeout(() => this.#grey(), GREY_MILLISECONDS);
  }

  /** The result's controls still work, so that a game or a debugger keeps the keyboard. */
  #grey() {
    this.#state = null;
    this.#say(null);
    this.#content.classList.add("stale");
  }

  #offerStop() {
    this.#grey();
    this.#state = "slow";
    const stop = button("Stop", () => {
      for (const view of this.#host.views) view.#stop();
    });
    this.#say(notice("note", row("This is taking a while.", stop)));
  }

  /** Its inputs stay seen, so it runs again only if they change or the user asks. */
  #stop() {
    if (this.#state !== "slow") return;
    this.#run.abort();
    const again = button("Run again", () => {
      for (const view of this.#host.views) if (view.#state === "stopped") view.outdate();
      this.#host.refresh();
    });
    const message = notice("warning", row("You stopped this before it had a result.", again));
    this.#settle({ run: this.#run, exchanges: [], diagnostics: [] }, message, true);
    this.#state = "stopped";
  }

  /** The keyboard goes from Stop to the button after it, or else stays in the view. @param {Content} message */
  #say(message) {
    const hadFocus = this.#status.contains(document.activeElement);
    fill(this.#status, message);
    if (hadFocus) (this.#status.querySelector("button") ?? this.element).focus();
  }

  /** @param {Values} values */
  async refresh(values) {
    if (this.#seen || !this.isShown) return;
    this.#seen = this.#keys.map((key) => values[key]);
    this.#run = new AbortController();
    /** @type {Run} */
    const run = { run: this.#run, exchanges: [], diagnostics: [] };
    this.#offeringStop = setTimeout(() => this.#offerStop(), STOP_MILLISECONDS);
    const given = Object.fromEntries(this.#keys.map((key) => [key, values[key]]));
    try {
      const content = await this.#draw(given, (...request) => this.#call(run, ...request));
      if (run.run.signal.aborted) return;
      this.#replace(content);
      this.#settle(run, null, false);
    } catch (error) {
      if (!run.run.signal.aborted) this.#fail(run, error);
    }
  }

  /** @param {Run} run @param {string} name @param {Fields} request @param {Values} inputs @param {Complaints} [complaints] */
  async #call({ run, exchanges, diagnostics }, name, request, inputs = {}, complaints = undefined) {
    const [service, operation] = name.split(".");
    const collect = (/** @type {Diagnostic[]} */ found = []) => {
      for (const each of found) {
        const field = each.input?.split(/\W/)[0] ?? "";
        diagnostics.push({ ...each, input: inputs[field] ?? field });
      }
    };
    try {
      const result = await call(service, operation, request, run.signal, (e) => exchanges.push(e));
      reword(result, this.#host.labels);
      collect(complaints ? complaints(result) : result.diagnostics);
      return result;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reword({ diagnostics: error.diagnostics }, this.#host.labels);
      collect(error.diagnostics);
      throw error;
    }
  }

  /** Whoever was using a control keeps the keyboard on its successor. @param {Content} content */
  #replace(content) {
    const focused = this.#content.contains(document.activeElement) && document.activeElement;
    fill(this.#content, content);
    if (!focused || focused.isConnected) return;
    const nameOf = (/** @type {Element} */ each) => each.ariaLabel ?? each.textContent;
    const controls = /** @type {HTMLElement[]} */ ([
      ...this.#content.querySelectorAll("button:enabled, input, [tabindex]"),
    ]);
    const successor = controls.find((each) => nameOf(each) === nameOf(focused));
    (successor ?? this.#content).focus({ preventScroll: true });
  }

  /** The last result stays, greyed. @param {Run} run @param {unknown} error */
  #fail(run, error) {
    if (error instanceof Unavailable) {
      const text = `${error.message} What you typed is kept, and this page will try again.`;
      this.#settle(run, notice("warning", text), true);
      // A class that was turned away together must not come back together.
      this.#retry = setTimeout(
        () => {
          this.#seen = null;
          this.#host.refresh();
        },
        1000 * Math.max(1, error.seconds) * (1 + Math.random()),
      );
    } else if (error instanceof Refusal) {
      const mend = notice("note", "The result will follow once the input can be read.");
      this.#settle(run, error.diagnostics.length ? mend : notice("error", error.message), true);
    } else {
      this.#settle(run, notice("error", `The page failed to show this: ${error}`), true);
      reportError(error);
    }
  }

  /** @param {Run} run @param {Content} message @param {boolean} stale */
  #settle({ exchanges, diagnostics }, message, stale) {
    const placed = (/** @type {Diagnostic} */ each) => this.#host.hasEditor(each.input ?? "");
    this.exchanges = exchanges;
    this.diagnostics = diagnostics.filter(placed);
    const others = distinct(diagnostics.filter((each) => !placed(each)));
    clearTimeout(this.#greying);
    clearTimeout(this.#offeringStop);
    this.#greying = 0;
    this.#state = null;
    this.#say([others.map((each) => remark(each)), message]);
    this.#content.classList.toggle("stale", stale);
    this.#content.inert = stale;
    this.element.ariaBusy = "false";
    this.#host.settled();
  }
}

/** Several calls on one input say the same of it. @param {Diagnostic[]} diagnostics */
export function distinct(diagnostics) {
  const keyed = diagnostics.map((d) => [`${d.input} ${d.line} ${d.column} ${d.message}`, d]);
  return [...new Map(/** @type {[string, Diagnostic][]} */ (keyed)).values()];
}
