/** What every page has: examples, inputs that are never lost, a link, and its SOAP messages. */

import { download } from "../soap/client.js";
import { button, fill, h, row } from "../ui/dom.js";
import { copyButton } from "../ui/files.js";
import { notice } from "../ui/notices.js";
import { recall, remember } from "../ui/storage.js";
import { isFrameView, keepForBack, showFrameHtml, workbenchAddress } from "./framing.js";
import { Inputs } from "./inputs.js";
import { writeLink } from "./links.js";
import { showMessages } from "./messages.js";
import { distinct, View } from "./view.js";

/** @import {Draw} from "./view.js" */

/**
 * `files` gives, for a key, the file in examples/ that holds its value. A key that an example does
 * not name goes back to its default, except that the tab stays.
 * @typedef {{name: string, values?: Values, files?: Values}} Example
 *
 * A module in pages/. It opens on its first example.
 * @typedef {{summary: string, examples: Example[], build: (page: Page) => Content}} PageModule
 */

const TYPING_MILLISECONDS = 150;
const LONGEST_ADDRESS = 8000;
// The frames of a page would share one storage, and perhaps the visitor's own workbench would too.
const IS_STORED = window === top && !isFrameView;
const [NAVIGATION] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const IS_RELOADED = NAVIGATION?.type === "reload";

export class Page {
  inputs = new Inputs((typing) => this.#changed(typing));
  /** @type {View[]} */
  #views = [];
  #status = h("div", { class: "status", role: "status" });
  #wayOut = h("a", { target: "_blank" }, "Open in Soapwort");
  #timer = 0;
  #formerAddress = "";
  #isFilled = false;
  #name;
  #examples;

  /** @param {string} name @param {string} title @param {PageModule} module */
  constructor(name, title, { summary, examples, build }) {
    this.#name = name;
    this.#examples = examples;
    const parts = isFrameView
      ? this.#frameTools()
      : [h("h1", {}, title), h("p", {}, summary), this.#tools(title)];
    const head = h("div", { class: "page-head" }, parts);
    this.element = h("div", { class: `page page-${name}` }, head, this.#status, build(this));
    addEventListener("pagehide", () => this.#store());
  }

  /** @param {Values | null} linked */
  async open(linked) {
    const stored = this.#isFilled || !IS_STORED ? null : recall("sessionStorage", this.#name);
    const wasFilled = this.#isFilled;
    this.#isFilled = true;
    // The address lags behind the typing, so after a reload it is the storage that has the latest.
    // A reload keeps the address at which it began, though the page may have moved on by its end.
    const isLatest = [stored?.address, IS_RELOADED && stored?.former].includes(location.hash);
    const values = isLatest ? stored.values : (linked ?? stored?.values);
    if (values) this.inputs.set({ ...this.inputs.defaults, ...values });
    else if (wasFilled) this.refresh();
    else await this.#load(this.#examples[0]);
  }

  /** The usual layout. @param {Content} inputs @param {Content} results */
  layout(inputs, results) {
    const sides = [inputs, results].map((side) => h("div", { class: "stack" }, side));
    return h("div", { class: "sides" }, sides);
  }

  /**
   * `redraw` runs it again although no input has changed. `redrawSoon` waits for a pause in typing.
   * @param {string[]} keys @param {Draw} draw
   */
  view(keys, draw) {
    const view = new View(keys, draw, {
      hasEditor: (key) => this.inputs.editors.has(key),
      settled: () => this.#complain(),
      refresh: () => this.refresh(),
    });
    this.#views.push(view);
    const redraw = () => {
      view.outdate();
      this.refresh();
    };
    const redrawSoon = () => {
      view.outdate();
      this.#changed(true);
    };
    return Object.assign(view.element, { redraw, redrawSoon });
  }

  refresh() {
    clearTimeout(this.#timer);
    if (!this.element.isConnected) return this.#store();
    const link = this.#link();
    if (link !== location.hash) this.#formerAddress = location.hash;
    // The view's own address stays the teacher's, so that there is something to start again from.
    if (isFrameView) this.#wayOut.href = workbenchAddress(link);
    else history.replaceState(null, "", link.length > LONGEST_ADDRESS ? `#${this.#name}` : link);
    this.#store();
    for (const view of this.#views) view.refresh(this.inputs.values);
    this.#complain();
  }

  /** @param {boolean} typing */
  #changed(typing) {
    for (const view of this.#views) view.notice(this.inputs.values);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), typing ? TYPING_MILLISECONDS : 0);
  }

  #complain() {
    const shown = this.#shown();
    // Until every view has answered, the underlines that moved with the typing are the best known.
    if (shown.some((view) => view.element.ariaBusy === "true")) return;
    const diagnostics = distinct(shown.flatMap((view) => view.diagnostics));
    for (const [key, editor] of this.inputs.editors) {
      editor.complain(diagnostics.filter((each) => each.input === key));
    }
  }

  #shown() {
    return this.#views.filter((view) => view.isShown);
  }

  #store() {
    if (!IS_STORED) return;
    const addresses = { address: location.hash, former: this.#formerAddress };
    remember("sessionStorage", this.#name, { ...addresses, values: this.inputs.values });
  }

  #link() {
    const { values, defaults } = this.inputs;
    const changed = Object.entries(values).filter(([key, value]) => value !== defaults[key]);
    return writeLink(this.#name, Object.fromEntries(changed));
  }

  /** @param {string} title */
  #tools(title) {
    return row(
      this.#examples.length > 1 && this.#menu(),
      copyButton("Copy link", () => new URL(this.#link(), location.href).href),
      button("Embed", () => showFrameHtml(title, this.#link())),
      button("SOAP messages", () => showMessages(this.#shown().flatMap((view) => view.exchanges))),
    );
  }

  #frameTools() {
    return [button("Start again", () => location.reload()), this.#wayOut];
  }

  #menu() {
    const options = this.#examples.map(({ name }, value) => h("option", { value }, name));
    const prompt = h("option", { value: "", disabled: true, selected: true }, "Examples…");
    const menu = h("select", { "aria-label": "Examples" }, prompt, options);
    menu.addEventListener("change", () => {
      this.refresh();
      keepForBack();
      this.#load(this.#examples[Number(menu.value)]);
    });
    return menu;
  }

  /** @param {Example} example */
  async #load({ values, files = {} }) {
    this.element.ariaBusy = "true";
    const before = Object.values(this.inputs.values).join();
    const fetched = Object.entries(files).map(async ([key, file]) => [
      key,
      await download(`workbench/examples/${file}`),
    ]);
    try {
      const texts = Object.fromEntries(await Promise.all(fetched));
      if (before !== Object.values(this.inputs.values).join()) return;
      const { tab, ...defaults } = this.inputs.defaults;
      this.inputs.set({ ...defaults, ...values, ...texts });
      fill(this.#status);
    } catch {
      fill(this.#status, notice("warning", "The server cannot be reached for that example."));
    } finally {
      this.element.ariaBusy = "false";
    }
  }
}
