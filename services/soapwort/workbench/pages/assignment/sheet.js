/** One sheet. Only its heading is a view, so the answers stay in reach when the server fails. */

import { writeLink } from "../../bench/links.js";
import { Refusal } from "../../soap/failures.js";
import { button, fill, h, row } from "../../ui/dom.js";
import { saveAs } from "../../ui/files.js";
import { notice } from "../../ui/notices.js";
import { counted } from "../../ui/words.js";
import { zip } from "../../ui/zip.js";
import { clearButton, draftsOf, hasUnsaved, keepDraft, STUDENT, watchDrafts } from "./drafts.js";
import { notationOf } from "./notations.js";
import { Question } from "./question.js";
import { rendered } from "./statements.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */

/** The list's link. A bare one would mean the page as it was left, and Back would go nowhere. */
export const LIST = { list: "all" };

const KEPT = "Your answers are kept in this browser only. To hand them in, download them.";
const FRAMED =
  "A browser may keep what is typed in a frame apart from Soapwort's own tab, or forget it " +
  "when it closes. Download your answers before you leave.";
const UNSAVED =
  "This browser's storage is full or forbidden, so your latest typing will be lost with this tab. " +
  "Download your answers before you leave.";

export class Sheet {
  /** @type {Question[]} */
  #questions = [];
  #student = "";
  #name = h("input", { autocomplete: "off", spellcheck: "false", maxlength: 200 });
  #nameField = h(
    "label",
    { class: "field", hidden: true },
    "Your name, as the learning platform has it",
    this.#name,
  );
  #total = h("span", { class: "total", role: "status" });
  #unsaved = h("div", { role: "alert", hidden: true }, notice("warning", UNSAVED));
  #download = button("Download answers", () => saveAs(`${this.name}.zip`, zip(this.#files())));
  #list = h("div", { class: "stack questions" });
  #page;

  /** @param {Page} page @param {string} name */
  constructor(page, name) {
    this.#page = page;
    this.name = name;
    this.heading = page.view([], (_, call) => this.#load(call));
    const back = h("a", { href: writeLink("assignment", LIST) }, "All sheets");
    const bar = h(
      "div",
      { class: "bar" },
      row(back, this.#total, this.#download, clearButton(name)),
      this.#unsaved,
    );
    const where = window === top ? h("p", { class: "help" }, KEPT) : notice("note", FRAMED);
    this.element = h(
      "div",
      { class: "stack" },
      bar,
      this.heading,
      where,
      this.#nameField,
      this.#list,
    );
    this.#name.addEventListener("input", () => keepDraft(name, STUDENT, this.#name.value));
    watchDrafts(() => this.#showDrafts());
    this.#showDrafts();
  }

  request() {
    return { name: this.name, student: this.#student.trim() || null };
  }

  showTotal() {
    const questions = this.#questions;
    const earned = questions.flatMap((each) => each.earned ?? []);
    const possible = sum(questions.map((each) => each.shown.points));
    const points = h("strong", {}, `${sum(earned)} of ${counted(possible, "point")}`);
    const total = [points, `, ${earned.length} of ${questions.length} checked`];
    const made = h("span", {}, questions.length > 0 && total);
    // A screen reader would otherwise repeat it at every key.
    if (made.textContent !== this.#total.textContent) fill(this.#total, made);
  }

  /** @param {Call} call */
  async #load(call) {
    try {
      const shown = await call("Assignment.Show", this.request());
      this.#nameField.hidden = !shown.hasVariants;
      this.#pose(shown.questions);
      return [
        h("h2", { class: "title" }, shown.title),
        shown.introductionHtml && rendered(shown.introductionHtml),
      ];
    } catch (error) {
      if (!(error instanceof Refusal && error.diagnostics.length)) throw error;
      const again = button("Try again", this.heading.redraw);
      return notice("note", "Any answers of yours are kept, and can be downloaded. ", again);
    }
  }

  /** @param {Fields[]} posed */
  #pose(posed) {
    const before = this.#questions;
    this.#questions = posed.map((shown) => {
      const notation = notationOf(shown);
      const old = before.find((each) => each.shown.id === shown.id && each.notation === notation);
      const question = old ?? new Question(this.#page, this, shown.id, notation);
      question.pose(shown);
      return question;
    });
    const elements = this.#questions.map((each) => each.element);
    // Putting back an editor that is in use would take the keyboard from it.
    const isSame =
      posed.length === before.length && before.every((each, at) => each.element === elements[at]);
    if (!isSame) fill(this.#list, elements);
    this.#showDrafts();
    this.#page.refresh();
  }

  #showDrafts() {
    const drafts = draftsOf(this.name);
    this.#setStudent(drafts.get(STUDENT) ?? "");
    for (const each of this.#questions) each.setAnswer(drafts.get(each.shown.id) ?? "");
    this.#download.disabled = !this.#files().some(([file]) => file !== `${STUDENT}.txt`);
    this.#unsaved.hidden = !hasUnsaved();
    this.showTotal();
  }

  /** @param {string} student */
  #setStudent(student) {
    if (student === this.#student) return;
    this.#student = student;
    if (this.#name.value !== student) this.#name.value = student;
    for (const each of this.#questions) each.outdate();
    this.heading.redrawSoon();
  }

  /** If the sheet could not be loaded, all that is kept for it. @returns {[string, string][]} */
  #files() {
    const ids = this.#questions.map((each) => each.shown.id);
    if (!this.#nameField.hidden) ids.push(STUDENT);
    return [...draftsOf(this.name)]
      .filter(([id, text]) => text.trim() && (ids.includes(id) || !ids.length))
      .map(([id, text]) => [`${id}.txt`, text]);
  }
}

/** Points have two decimals. @param {number[]} points */
function sum(points) {
  return Number(points.reduce((a, b) => a + b, 0).toFixed(2));
}
