/** One question: its editor, its feedback, and a drawing of the answer. */

import { workbenchAddress } from "../../bench/framing.js";
import { writeLink } from "../../bench/links.js";
import { Drawing } from "../../drawing/panel.js";
import { Refusal } from "../../soap/failures.js";
import { addDivider } from "../../ui/divider.js";
import { button, card, fill, h, newId, row } from "../../ui/dom.js";
import { Editor } from "../../ui/editor.js";
import { notice } from "../../ui/notices.js";
import { counted } from "../../ui/words.js";
import { prose } from "../common/layout.js";
import { keepDraft } from "./drafts.js";
import { statement } from "./statements.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Notation} from "./notations.js" */
/** @import {Sheet} from "./sheet.js" */

/** @type {Values} */
const VERDICTS = {
  correct: "Correct",
  wrong: "Not correct",
  invalid: "This cannot be read",
  limitExceeded: "This is too large or too slow to mark",
};

export class Question {
  /** @type {number | null} What the answer earned, if it was checked as it stands. */
  earned = null;
  /** @type {Fields} As the server last gave it. */
  shown = {};
  #text = "";
  #isAsked = false;
  #key = newId();
  #points = h("span", { class: "help" });
  #statement = h("div", { class: "stack posed" });
  #link = h("a", { target: "_blank", hidden: true }, "Try it out in a new tab");
  #button = Object.assign(
    button("Check", () => this.#check()),
    { className: "primary" },
  );
  #sheet;
  #editor;
  #feedback;
  #drawing;
  #sketch;

  /** @param {Page} page @param {Sheet} sheet @param {string} id @param {Notation} notation */
  constructor(page, sheet, id, notation) {
    this.#sheet = sheet;
    this.notation = notation;
    const { placeholder, highlight, help, symbols, program, drawing, reading } = notation;
    const options = {
      rows: 4,
      placeholder,
      highlight,
      symbols,
      program,
      help: help && prose(help),
    };
    this.#editor = new Editor("Your answer", (text) => keepDraft(sheet.name, id, text), options);
    // So the page underlines in it what the two views are told, though it is not an input.
    page.inputs.editors.set(this.#key, this.#editor);
    this.#editor.area.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.#button.click();
    });
    this.#feedback = page.view([], (_, call) => this.#drawFeedback(call));
    this.#feedback.ariaLive = "polite";
    this.#drawing = drawing && new Drawing(drawing, this.#editor, (text) => ({ text, ...reading }));
    this.#sketch = page.view([], (_, call) => this.#drawing?.ask(call, this.#key));
    const tools = row(this.#button, h("span", { class: "help keys" }, "Ctrl+Enter"), this.#link);
    const work = h("div", { class: "work" }, this.#editor.element, tools, this.#feedback);
    const drawn = h("div", { class: "drawn" }, this.#drawing?.element, this.#sketch);
    const body = h("div", { class: "question" }, this.#statement, work, drawn);
    addDivider(body, work, `width:${sheet.name} ${id}`);
    this.element = card(`Question ${id}`, this.#points, body);
  }

  /** @param {Fields} shown */
  pose(shown) {
    this.#statement.classList.remove("stale");
    if (JSON.stringify(shown) === JSON.stringify(this.shown)) return;
    this.shown = shown;
    this.#button.disabled = shown.needsStudent;
    fill(this.#points, counted(shown.points, "point"));
    fill(this.#statement, statement(shown));
    this.#dropFeedback();
  }

  /** Until it is posed again, what is in sight may be another student's variant. */
  outdate() {
    this.#statement.classList.add("stale");
    this.#dropFeedback();
  }

  /** @param {string} text */
  setAnswer(text) {
    if (text === this.#text) return;
    this.#text = text;
    const isCleared = !text && this.#editor.value !== "";
    this.#editor.value = text;
    // The next person at this computer must not be able to undo "Clear answers".
    if (isCleared) this.#editor.forget();
    this.#drawing?.follow();
    const [page, key] = this.notation.page ?? [];
    this.#link.hidden = !(page && text.trim());
    if (page && key) this.#link.href = workbenchAddress(writeLink(page, { [key]: text }));
    this.#dropFeedback();
    this.#sketch.redrawSoon();
  }

  #check() {
    this.#dropFeedback();
    this.#isAsked = true;
    this.#feedback.redraw();
    this.#sheet.showTotal();
  }

  #dropFeedback() {
    if (!this.#isAsked) return;
    this.#isAsked = false;
    this.earned = null;
    this.#editor.complain([]);
    this.#feedback.redraw();
  }

  /** @param {Call} call */
  async #drawFeedback(call) {
    if (!this.#isAsked) return null;
    const request = { ...this.#sheet.request(), question: this.shown.id, text: this.#text };
    try {
      const mark = await call("Assignment.Answer", request, { text: this.#key });
      if (mark.verdict in VERDICTS) this.earned = mark.points;
      this.#sheet.showTotal();
      return feedback(mark);
    } catch (error) {
      if (!(error instanceof Refusal && error.diagnostics.length)) throw error;
      return notice("note", "Your answer was not checked, and is kept.");
    }
  }
}

/** @param {Fields} mark */
function feedback({ verdict, points, maxPoints, counterexample, hint }) {
  if (!(verdict in VERDICTS)) return notice("warning", "This was not marked: check it again.");
  return notice(
    verdict === "correct" ? "yes" : "no",
    h("strong", {}, `${VERDICTS[verdict]}: ${points} of ${counted(maxPoints, "point")}`),
    counterexample && h("p", {}, counterexample),
    hint && h("p", { class: "hint" }, "Hint: ", hint),
  );
}
