/** A page's inputs. Each keeps a string under a key, so that one record holds all that was typed. */

import { h } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import { tabs } from "../ui/tabs.js";

/** @import {EditorOptions} from "../ui/editor.js" */

export class Inputs {
  /** @type {Values} */
  values = {};
  /** @type {Values} */
  defaults = {};
  /** @type {Map<string, Editor>} */
  editors = new Map();
  /** @type {Map<string, string>} Those of the controls other than editors. */
  labels = new Map();
  /** @type {{key: string, show: (value: string) => void, allowed?: string[]}[]} */
  #controls = [];
  #onChange;

  /** @param {(typing: boolean, changes: Values) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Unknown keys and choices, which a link may hold, are ignored. @param {Values} changes */
  set(changes, typing = false) {
    for (const { key, show, allowed } of this.#controls) {
      if (!Object.hasOwn(changes, key) || allowed?.includes(changes[key]) === false) continue;
      // A textarea would do this anyway, and places must be counted in the text that it holds.
      this.values[key] = changes[key].replace(/\r\n?/g, "\n");
      show(this.values[key]);
    }
    this.#onChange(typing, changes);
  }

  /** Whether they are as given, whichever tab is open. @param {Values} values */
  are(values) {
    return Object.entries(this.values).every(([key, now]) => key === "tab" || now === values[key]);
  }

  /** Whether the user could set these in the page's controls. @param {Values} values */
  offers(values) {
    return Object.entries(values).every(([key, value]) => {
      const control = this.#controls.find((each) => each.key === key);
      return this.labels.has(key) && control?.allowed?.includes(value) !== false;
    });
  }

  /** A value with no control of its own. @param {string} key @param {(value: string) => void} show */
  keep(key, initial = "", show = () => {}) {
    this.#add(key, initial, show);
  }

  /** Follows a key that has a control already. @param {string} key @param {(value: string) => void} show */
  watch(key, show) {
    this.#add(key, this.defaults[key], show, this.#controls.find((c) => c.key === key)?.allowed);
  }

  /** @param {string} key @param {string} label @param {EditorOptions} [options] */
  editor(key, label, options) {
    const editor = new Editor(label, (text) => this.set({ [key]: text }, true), options);
    this.editors.set(key, editor);
    this.#add(key, "", (text) => {
      editor.value = text;
    });
    return editor;
  }

  /** One line of text, or a number. @param {string} key @param {string} label @param {Record<string, string | number>} attributes */
  field(key, label, initial = "", attributes = {}) {
    const input = h("input", { spellcheck: "false", autocapitalize: "off", ...attributes });
    input.addEventListener("input", () => this.set({ [key]: input.value }, true));
    this.#add(key, initial, (text) => {
      if (input.value !== text) input.value = text;
    });
    this.labels.set(key, label);
    return h("label", { class: "field" }, label, input);
  }

  /** The first is the default. @param {string} key @param {string} label @param {Values} titles By value. */
  choice(key, label, titles) {
    const options = Object.entries(titles).map(([value, title]) => h("option", { value }, title));
    const select = h("select", { "aria-label": label }, options);
    select.addEventListener("change", () => this.set({ [key]: select.value }));
    const show = (/** @type {string} */ value) => {
      select.value = value;
    };
    this.#add(key, options[0].value, show, Object.keys(titles));
    this.labels.set(key, label);
    return h("label", { class: "field" }, label, select);
  }

  /** Its value is "on" or empty. @param {string} key @param {string} label */
  toggle(key, label) {
    const box = h("input", { type: "checkbox" });
    box.addEventListener("change", () => this.set({ [key]: box.checked ? "on" : "" }));
    this.#add(key, "", (value) => {
      box.checked = Boolean(value);
    });
    this.labels.set(key, label);
    return h("label", { class: "toggle" }, box, label);
  }

  /**
   * Their key is `tab`. Views in a hidden tab make no calls.
   * @param {[name: string, title: string, content: Content][]} entries
   * @param {string} initial What a link that names no tab opens on.
   */
  tabs(entries, initial = entries[0][0]) {
    const made = tabs("Results", entries, (tab) => this.set({ tab }));
    const names = entries.map(([name]) => name);
    this.#add("tab", initial, made.show, names);
    return made;
  }

  /** @param {string} key @param {string} initial @param {(value: string) => void} show @param {string[]} [allowed] */
  #add(key, initial, show, allowed) {
    this.defaults[key] = initial;
    this.values[key] = initial;
    this.#controls.push({ key, show, allowed });
    show(initial);
  }
}
