/**
 * The steps that made a text. Each holds only the stretch that it changed, so none is ever dropped.
 * A step of typing is a word with the blanks after it, a run of deleted letters, or one composition.
 */

import { difference } from "../text.js";

/** @import {Edit} from "../text.js" */

const TYPED = ["insertText", "insertLineBreak", "insertParagraph"];
const DELETED = ["deleteContentBackward", "deleteContentForward"];

export class History {
  text = "";
  /** @type {Edit[]} */
  #done = [];
  /** @type {Edit[]} */
  #undone = [];
  /** @type {{kind: string, caret: number} | null} The last step, while more typing may join it. */
  #open = null;

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {string} text @param {string} inputType An input event's, for typing. */
  record(text, inputType = "", caret = 0) {
    if (text === this.text) return;
    let edit = difference(this.text, text);
    const kind = kindOf(inputType, edit);
    const last = this.#continues(kind, edit, caret) && this.#done.pop();
    if (last) edit = difference(applied(reversed(last), this.text), text);
    const isEmpty = edit.removed === edit.inserted;
    // A slice may keep its whole text in memory, but a clone does not.
    if (!isEmpty) this.#done.push(structuredClone(edit));
    this.#open = kind && !isEmpty ? { kind, caret } : null;
    this.#undone = [];
    this.text = text;
  }

  /** What is typed next starts a step. */
  close() {
    this.#open = null;
  }

  /** Forgets every step. @param {string} text */
  restart(text) {
    this.text = text;
    this.#done = [];
    this.#undone = [];
    this.close();
  }

  /** Gives the offset at which the change ends, or null if there is no step. */
  undo() {
    return this.#move(this.#done, this.#undone);
  }

  redo() {
    return this.#move(this.#undone, this.#done);
  }

  /** @param {Edit[]} source @param {Edit[]} target */
  #move(source, target) {
    const step = source.pop();
    if (!step) return null;
    const edit = reversed(step);
    target.push(edit);
    this.text = applied(edit, this.text);
    this.close();
    return edit.from + edit.inserted.length;
  }

  /** @param {string} kind @param {Edit} edit @param {number} caret After the edit. */
  #continues(kind, { removed, inserted }, caret) {
    if (kind !== this.#open?.kind) return false;
    if (kind === "composing") return true;
    const former = this.#open.caret;
    if (kind === "deleting") return former === caret || former === caret + removed.length;
    const startsWord = /\S/.test(inserted) && /\s/.test(this.text[former - 1]);
    return !removed && former === caret - inserted.length && !startsWord;
  }
}

/** It is empty for an edit that is a step by itself. @param {string} inputType @param {Edit} edit */
function kindOf(inputType, { removed }) {
  if (inputType.includes("Composition")) return "composing";
  if (TYPED.includes(inputType)) return "typing";
  // A letter has at most two UTF-16 units.
  return DELETED.includes(inputType) && removed.length <= 2 ? "deleting" : "";
}

/** @param {Edit} edit @returns {Edit} */
function reversed({ from, removed, inserted }) {
  return { from, removed: inserted, inserted: removed };
}

/** @param {Edit} edit @param {string} text */
function applied({ from, removed, inserted }, text) {
  return text.slice(0, from) + inserted + text.slice(from + removed.length);
}
