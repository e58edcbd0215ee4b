/** The small form in which a state is named or an arrow is labelled. */

import { button, fill, h, row } from "../ui/dom.js";

/** @import {Point} from "./machine.js" */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {[label: string, value: string][]} fields
 * @property {string} [example] For a field that is empty.
 * @property {boolean} [grows] Whether there is always one more field to fill in.
 * @property {string[]} signs
 * @property {Point} at In the frame.
 * @property {(values: string[]) => string | undefined} take Gives a complaint, or else makes the edit.
 * @property {() => void} closed Called after either, unless there was a complaint.
 */

const GAP = 30;

export class Form {
  element = h("form", { class: "drawing-form", hidden: true });
  /** @type {Question | null} */
  #question = null;
  #fields = h("div", { class: "fields" });
  #complaint = h("p", { class: "complaint", role: "alert" });
  /** @type {HTMLInputElement | undefined} The one that last had the keyboard. */
  #field;

  constructor() {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      // Otherwise the same key would also shrink a drawing that fills the window.
      event.preventDefault();
      event.stopPropagation();
      this.close();
    });
    this.element.addEventListener("input", () => this.#grow());
  }

  /** @param {Question} question */
  ask(question) {
    this.#question = question;
    const inputs = question.fields.map(([label, value]) => this.#input(label, value));
    fill(this.#fields, inputs);
    this.#grow();
    const signs = question.signs.map((sign) => button(sign.trim(), () => this.#insert(sign)));
    const ok = h("button", { class: "primary" }, "OK");
    const cancel = button("Cancel", () => this.close());
    const title = h("strong", {}, question.title);
    fill(this.element, title, this.#fields, fill(this.#complaint), row(signs), row(ok, cancel));
    this.element.ariaLabel = question.title;
    this.element.hidden = false;
    this.#place(question.at);
    this.#field = inputs.find((input) => !input.value) ?? inputs[0];
    this.#field.focus({ preventScroll: true });
    this.#field.select();
  }

  /** Before anything else is done: keeps what was typed. False if that must be mended first. */
  finish() {
    if (!this.#question) return true;
    const typed = this.#values().filter(Boolean);
    const given = this.#question.fields.map(([, value]) => value).filter(Boolean);
    if (typed.join("\n") === given.join("\n")) this.close();
    else this.#submit();
    return !this.#question;
  }

  #submit() {
    const complaint = this.#question?.take(this.#values());
    if (!complaint) return this.close();
    fill(this.#complaint, complaint);
    this.#field?.focus();
  }

  close() {
    const question = this.#question;
    this.#question = null;
    this.element.hidden = true;
    question?.closed();
  }

  #values() {
    return [...this.#fields.querySelectorAll("input")].map(({ value }) => value.trim());
  }

  /** @param {string} label @param {string} value */
  #input(label, value) {
    const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
    const placeholder = this.#question?.example ?? label;
    const input = h("input", { ...plain, "aria-label": label, title: label, placeholder, value });
    input.addEventListener("focus", () => {
      this.#field = input;
    });
    return input;
  }

  #grow() {
    const values = this.#values();
    if (!this.#question?.grows || !values.at(-1)) return;
    this.#fields.append(this.#input(`Move ${values.length + 1}`, ""));
  }

  /** @param {string} sign */
  #insert(sign) {
    const field = /** @type {HTMLInputElement} */ (this.#field);
    field.setRangeText(sign, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.focus({ preventScroll: true });
    this.#grow();
  }

  /** Beside the point, and within the frame where there is room. @param {Point} at */
  #place({ x, y }) {
    const { clientWidth, clientHeight } = /** @type {HTMLElement} */ (this.element.parentElement);
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const left = x + GAP + width <= clientWidth ? x + GAP : x - GAP - width;
    this.element.style.left = `${Math.max(0, Math.min(clientWidth - width, left))}px`;
    this.element.style.top = `${Math.max(0, Math.min(clientHeight - height, y + GAP))}px`;
  }
}
