/** The button that brings back a page's inputs after something has replaced them. */

import { button } from "../ui/dom.js";

export class Undo {
  /** @type {{what: string, values: Values}[]} */
  #replaced = [];
  element = button("", () => this.#undo());
  #restore;

  /** @param {(values: Values) => void} restore */
  constructor(restore) {
    this.#restore = restore;
    this.#show();
  }

  /** @param {string} what It ends "Undo the ...". @param {Values} values */
  add(what, values) {
    this.#replaced.push({ what, values: { ...values } });
    this.#show();
  }

  clear() {
    this.#replaced = [];
    this.#show();
  }

  #undo() {
    const last = this.#replaced.pop();
    if (last) this.#restore(last.values);
    // A hidden button would drop the keyboard's focus.
    if (!this.#replaced.length) this.element.closest("main")?.querySelector("textarea")?.focus();
    this.#show();
  }

  #show() {
    const last = this.#replaced.at(-1);
    this.element.hidden = !last;
    this.element.textContent = `Undo the ${last?.what ?? "change"}`;
  }
}
