/** The drawing editor as a page shows it: the canvas, its tools, and what to do next. */

import { call as callServer } from "../soap/client.js";
import { Refusal, Unavailable } from "../soap/failures.js";
import { diagram } from "../ui/diagram.js";
import { button, card, fill, h, newId, row } from "../ui/dom.js";
import { save } from "../ui/files.js";
import { fillWindowButton } from "../ui/fullscreen.js";
import { notice, remark } from "../ui/notices.js";
import { snapshot } from "../ui/snapshot.js";
import { Board } from "./board.js";
import { toolbar } from "./commands.js";
import { Edits } from "./edits.js";
import { namesIn } from "./machine.js";
import { followPointers } from "./pointers.js";

/** @import {Call} from "../bench/view.js" */
/** @import {Parts} from "../ui/diagram.js" */
/** @import {Editor} from "../ui/editor.js" */
/** @import {Notation} from "./notations.js" */

const FILES = [
  ["SVG", "svg", "drawing.svg"],
  ["TikZ", "tikz", "drawing.tex"],
  ["JFLAP", "jflap", "drawing.jff"],
];
const HINTS = {
  nothing:
    "Double-click for a state. Drag from a state's rim for an arrow. Keys: N adds, Tab visits.",
  state: "Drag it, or its rim for an arrow. Keys: arrows move, A an arrow, Enter names, F accepts.",
  arrow: "Drag to bend it, or double-click to label it. Keys: arrows bend, Enter labels.",
  several: "Drag one to move them all. Keys: arrows move, Esc lets go.",
  gathering: "Click parts, or drag around states, to select them. Keys: Tab and Space, then Esc.",
  target:
    "Click its target, or a free spot for a new one. Keys: arrows and Enter, or N; Esc stops.",
};

export class Drawing {
  #board;
  #request;
  #hint = h("p", { class: "help hint", id: newId() });
  #said = h("span", { class: "unseen", role: "status" });
  #notes = h("div", { class: "stack notes", role: "status" });

  /**
   * @param {Notation} notation @param {Editor} editor
   * @param {(text: string) => Fields} request The machine's field of a request, for a text.
   */
  constructor(notation, editor, request) {
    const board = new Board(notation, editor);
    const edits = new Edits(board);
    const { frame } = board.canvas;
    const tools = toolbar(edits);
    this.#board = board;
    this.#request = () => ({ [notation.field]: request(editor.value) });
    board.onChange = (said) => {
      tools.update();
      frame.classList.toggle("outdated", !board.isCurrent);
      frame.classList.toggle("aiming", board.source !== null);
      this.#hint.classList.toggle("complaint", Boolean(board.trouble));
      fill(this.#hint, hintFor(board));
      if (said) fill(this.#said, said);
    };
    board.onChange();
    followPointers(edits);
    frame.setAttribute("aria-describedby", this.#hint.id);
    const stage = h("div", { class: "stage" }, frame, edits.form.element);
    /** For what belongs with the drawing when it fills the window. */
    this.foot = h("div", { class: "stack foot" });
    const parts = [tools.element, stage, this.#hint, this.#said, this.#notes, this.foot];
    this.element = card("Draw", this.#headTools(edits), parts);
    this.element.classList.add("drawing");
    this.element.querySelector(".card-head > .row")?.append(fillWindowButton(this.element));
  }

  get isBlank() {
    return this.#board.isBlank;
  }

  /** To be called whenever the editor's text has changed. */
  follow() {
    fill(this.#notes);
    this.#board.follow();
  }

  /** A view's work: has the server read the text for the drawing. @param {Call} call @param {string} key The editor's. */
  async ask(call, key) {
    const board = this.#board;
    const { sketch, field } = board.notation;
    if (!board.isBlank) await board.ask(() => call(sketch, this.#request(), { [field]: key }));
    return null;
  }

  /** @param {Parts} parts */
  light(parts) {
    this.#board.canvas.light(parts);
  }

  /** @param {Edits} edits */
  #headTools(edits) {
    const { board, canvas } = edits;
    const box = h("input", { type: "checkbox", checked: true });
    box.addEventListener("change", () => {
      board.showsMarks = box.checked;
      board.preview(null);
    });
    const kinds = Object.entries(board.notation.kinds ?? { New: null });
    return [
      h("label", { class: "toggle", title: "Missing moves and choices" }, box, "Marks"),
      kinds.map(([name, output]) => button(name, () => edits.startAgain(output))),
      row(
        button("−", () => canvas.viewport.zoom(1 / 1.25), "Zoom out"),
        button("+", () => canvas.viewport.zoom(1.25), "Zoom in"),
        button("Fit", () => canvas.viewport.fit()),
      ),
      FILES.map(([label, to, name]) =>
        button(`↓ ${label}`, () => this.#download(to, name), `Download ${label}`),
      ),
    ];
  }

  /** @param {string} to @param {string} name */
  async #download(to, name) {
    const { notation, canvas } = this.#board;
    const [service, operation] = notation.export.split(".");
    const { signal } = new AbortController();
    try {
      const request = { ...this.#request(), to };
      const { text, diagnostics } = await callServer(service, operation, request, signal, () => {});
      save(name, to === "svg" ? litCopy(text, canvas.lit) : text);
      const notes = diagnostics.filter((/** @type {Diagnostic} */ d) => d.severity === "note");
      fill(
        this.#notes,
        notes.map((/** @type {Diagnostic} */ each) => remark(each)),
      );
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unavailable)) throw error;
      const [cause] = error instanceof Refusal ? error.diagnostics : [];
      fill(this.#notes, cause ? remark(cause) : notice("error", error.message));
    }
  }
}

/** @param {string} source An SVG. @param {Parts} parts */
function litCopy(source, parts) {
  const picture = diagram("", source);
  picture.light(parts);
  return snapshot(source, picture);
}

/** @param {Board} board */
function hintFor({ trouble, isCurrent, source, isGathering, canvas }) {
  const [id, other] = canvas.selection;
  if (source !== null) return HINTS.target;
  if (trouble && isCurrent) return `It cannot run yet: ${trouble}.`;
  if (trouble) return "The drawing will follow once the text can be read and drawn.";
  if (!isCurrent) return "The text is being read…";
  if (isGathering) return HINTS.gathering;
  if (other) return HINTS.several;
  if (id) return namesIn(id).length === 1 ? HINTS.state : HINTS.arrow;
  return HINTS.nothing;
}
