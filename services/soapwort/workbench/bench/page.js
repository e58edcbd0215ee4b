/** What every page has: examples, inputs that are never lost, a link, and its SOAP messages. */

import { button, h, row } from "../ui/dom.js";
import { copyButton } from "../ui/files.js";
import { linksElsewhere } from "./elsewhere.js";
import { Examples } from "./examples.js";
import { isFrameView, showFrameHtml, workbenchAddress } from "./framing.js";
import { PageHistory } from "./history.js";
import { Inputs } from "./inputs.js";
import { readLink, writeLink } from "./links.js";
import { showMessages } from "./messages.js";
import { Readings } from "./readings.js";
import { Undo } from "./undo.js";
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

export class Page {
  inputs = new Inputs((typing, changes) => this.#changed(typing, changes));
  /** @type {View[]} */
  #views = [];
  #wayOut = h("a", { target: "_blank" }, "Open in Soapwort");
  #undo = new Undo((values) => {
    this.#addToHistory();
    this.inputs.set(values);
  });
  #timer = 0;
  #isFilled = false;
  #name;
  #examples;
  #history;
  #readings;

  /** @param {string} name @param {string} title @param {PageModule} module */
  constructor(name, title, { summary, examples, build }) {
    this.#name = name;
    this.#examples = new Examples(examples, this.inputs);
    this.#history = new PageHistory(name);
    this.#readings = new Readings(name, this.inputs);
    const parts = isFrameView
      ? this.#frameTools()
      : [h("h1", {}, title), h("p", {}, summary), this.#tools(title, examples.length > 1)];
    const head = h("div", { class: "page-head" }, parts);
    const { status } = this.#examples;
    this.element = h("div", { class: `page page-${name}` }, head, status, build(this));
    addEventListener("pagehide", () => this.#history.store(this.inputs.values));
    addEventListener("replacing", (event) => {
      if (!this.element.isConnected) return;
      this.#undo.add(/** @type {CustomEvent} */ (event).detail, this.inputs.values);
      this.#addToHistory();
    });
    // Two long inputs have the same address, so no hashchange tells of a move between them.
    addEventListener("popstate", () => {
      if (!this.element.isConnected || !this.#history.isAtAddress) return;
      this.open(readLink(location.hash).values);
    });
  }

  /** @param {Values | null} linked */
  async open(linked) {
    const { returned, stored } = this.#history.enter();
    const before = this.#isFilled ? { ...this.inputs.values } : stored;
    this.#isFilled = true;
    const values = returned ?? linked ?? stored;
    if (values) this.inputs.set({ ...this.inputs.defaults, ...values });
    else if (before) this.refresh();
    else await this.#examples.load(0, false);
    if (returned) this.#undo.clear();
    else if (linked && before && this.#hasLostText(before)) this.#undo.add("link", before);
  }

  /** @param {Values} before */
  #hasLostText(before) {
    const keys = [...this.inputs.editors.keys()];
    return keys.some((key) => before[key] && before[key] !== this.inputs.values[key]);
  }

  #addToHistory() {
    this.#keep();
    this.#history.push();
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
      labels: this.inputs.labels,
      views: this.#views,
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
    this.#keep();
    if (!this.element.isConnected) return;
    for (const view of this.#views) view.refresh(this.inputs.values);
    this.#complain();
  }

  #keep() {
    const [link, { values }] = [this.#link(), this.inputs];
    if (isFrameView) this.#wayOut.href = workbenchAddress(link);
    if (this.element.isConnected) this.#history.write(link, values);
    this.#history.store(values);
  }

  /** @param {boolean} typing @param {Values} changes */
  #changed(typing, changes = {}) {
    this.#history.note(this.inputs.values);
    this.#examples.follow();
    this.#readings.notice(changes, typing);
    for (const view of this.#views) view.notice(this.inputs.values);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), typing ? TYPING_MILLISECONDS : 0);
  }

  #complain() {
    const shown = this.#shown();
    // Until every view has answered, the underlines that moved with the typing are the best known.
    if (shown.some((view) => view.element.ariaBusy === "true")) return;
    const diagnostics = distinct(shown.flatMap((view) => view.diagnostics));
    if (diagnostics.some((each) => this.#readings.repeatChoice(each))) return;
    for (const [key, editor] of this.inputs.editors) {
      const own = diagnostics.filter((each) => each.input === key);
      const withActions = own.map((each) => ({
        ...each,
        actions: [...this.#readings.buttons(each, editor), ...linksElsewhere(each, editor.value)],
      }));
      editor.complain([...this.#readings.notes(key), ...withActions]);
    }
  }

  #shown() {
    return this.#views.filter((view) => view.isShown);
  }

  #link() {
    const { values, defaults } = this.inputs;
    const changed = Object.entries(values).filter(([key, value]) => value !== defaults[key]);
    return writeLink(this.#name, Object.fromEntries(changed));
  }

  /** @param {string} title @param {boolean} hasMenu */
  #tools(title, hasMenu) {
    return row(
      this.#undo.element,
      hasMenu && this.#examples.menu,
      copyButton("Copy link", () => new URL(this.#link(), location.href).href),
      button("Embed", () => showFrameHtml(title, this.#link())),
      button("SOAP messages", () => showMessages(this.#shown().flatMap((view) => view.exchanges))),
    );
  }

  #frameTools() {
    return [this.#undo.element, button("Start again", () => location.reload()), this.#wayOut];
  }
}
