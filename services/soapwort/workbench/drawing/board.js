/**
 * A drawing of the machine in an editor. The text is the only record: an edit of the drawing is
 * written into it at once, and so the editor's history is the drawing's too.
 */

import { Refusal } from "../soap/failures.js";
import { Canvas } from "./canvas.js";
import { EMPTY } from "./machine.js";
import { readPlain } from "./reading.js";
import { areAlike, commentOf, isPlain, rewritten } from "./writing.js";

/** @import {Editor} from "../ui/editor.js" */
/** @import {Machine} from "./machine.js" */
/** @import {Notation} from "./notations.js" */
/** @import {Marks} from "./shapes.js" */

const MAX_KNOWN = 50;
/** @type {Marks} */
const NO_MARKS = { gaps: new Map(), competing: new Set(), faulty: new Set() };

export class Board {
  canvas = new Canvas();
  machine = EMPTY;
  /** False while the drawing is not the text's. An edit of it would then undo some typing. */
  isCurrent = true;
  /** Why the server refuses the text, if it does. */
  trouble = "";
  /** @type {string | null} The state whose new arrow waits for its target. */
  source = null;
  /** Whether a click adds to the selection. */
  isGathering = false;
  showsMarks = true;
  /** Told of every change, with what to announce. @type {(said?: string) => void} */
  onChange = () => {};
  #marks = NO_MARKS;
  #text = "";
  /** @type {Machine | null} What an edit under way would make. */
  #draft = null;
  /** @type {Map<string, {machine: Machine, marks: Marks}>} Recent texts, so that undoing is instant. */
  #known = new Map();

  /** @param {Notation} notation @param {Editor} editor */
  constructor(notation, editor) {
    this.notation = notation;
    this.editor = editor;
  }

  /** Whether the text has nothing but comments. */
  get isBlank() {
    return !/^[ \t]*(?!#\s|#$)\S/m.test(this.#text);
  }

  /** To be called whenever the editor's text has changed. */
  follow() {
    if (this.#text === this.editor.value) return;
    this.#text = this.editor.value;
    const known = this.isBlank ? { machine: EMPTY, marks: NO_MARKS } : this.#known.get(this.#text);
    this.isCurrent = Boolean(known);
    this.trouble = "";
    this.canvas.light({});
    if (known) this.#show(known.machine, known.marks);
    else this.onChange();
  }

  /** Draws the text as the server reads it. @param {() => Promise<Fields>} sketch The call for that. */
  async ask(sketch) {
    const text = this.#text;
    try {
      const { text: lines, gaps, forks } = await sketch();
      const { machine } = readPlain(lines, commentOf(this.notation)) ?? {};
      if (!machine) throw new Refusal("This machine has a name or a label that cannot be drawn.");
      this.#adopt(text, machine, marksOf(machine, gaps, forks), "");
    } catch (error) {
      if (error instanceof Refusal) this.#refused(text, error);
      throw error;
    }
  }

  /** Shows an edit that is under way, or with null the machine again. @param {Machine | null} draft */
  preview(draft) {
    this.#draft = draft;
    const marks = this.showsMarks ? this.#marks : { ...NO_MARKS, faulty: this.#marks.faulty };
    this.canvas.draw(draft ?? this.machine, this.notation, marks);
  }

  /** @param {Machine} machine @param {string} said What happened, for a screen reader. */
  commit(machine, said) {
    this.#draft = null;
    if (!this.isCurrent) return this.preview(null);
    const text = rewritten(this.#text, this.machine, machine, this.notation);
    const marks = areAlike(machine, this.machine, this.notation) ? this.#marks : NO_MARKS;
    this.#remember(text, machine, marks);
    if (text === this.#text) this.preview(null);
    else this.editor.replace(text);
    this.onChange(said);
  }

  /** Whatever the text is. @param {Machine} machine */
  startAgain(machine) {
    const text = rewritten("", EMPTY, machine, this.notation);
    this.#remember(text, machine, NO_MARKS);
    this.editor.replace(text);
    this.canvas.viewport.fit();
  }

  /** A text with no layout is laid out by the server. */
  layOut() {
    const text = rewritten(this.#text, this.machine, this.machine, this.notation, false);
    this.#known.delete(text);
    if (text === this.#text) this.canvas.viewport.fit();
    else this.editor.replace(text);
  }

  /** A drawing that is half done, with no start or with a bad label, can still be mended by drawing.
   * @param {string} text @param {Refusal} refusal */
  #refused(text, refusal) {
    const errors = refusal.diagnostics.filter(({ severity }) => severity === "error");
    const trouble = errors[0]?.message ?? refusal.message;
    const plain =
      errors.length && /^states /m.test(text) && readPlain(text, commentOf(this.notation));
    if (plain && isPlain(text, plain.machine, this.notation)) {
      const { machine, lines } = plain;
      const faulty = machine.moves.filter((_, at) => errors.some(({ line }) => line === lines[at]));
      this.#adopt(text, machine, { ...NO_MARKS, faulty: new Set(faulty) }, trouble);
    } else if (text === this.#text) {
      this.trouble = trouble;
      this.onChange();
    }
  }

  /** @param {string} text @param {Machine} machine @param {Marks} marks @param {string} trouble */
  #adopt(text, machine, marks, trouble) {
    if (text !== this.#text) return;
    const isNew = !this.isCurrent;
    this.#remember(text, machine, marks);
    this.isCurrent = true;
    this.trouble = trouble;
    this.#show(machine, marks);
    if (isNew) this.canvas.viewport.fit();
  }

  /** @param {Machine} machine @param {Marks} marks */
  #show(machine, marks) {
    this.machine = machine;
    this.#marks = marks;
    if (!machine.states.some(({ name }) => name === this.source)) this.source = null;
    this.preview(this.#draft);
    this.onChange();
  }

  /** @param {string} text @param {Machine} machine @param {Marks} marks */
  #remember(text, machine, marks) {
    this.#known.delete(text);
    this.#known.set(text, { machine, marks });
    for (const old of [...this.#known.keys()].slice(0, -MAX_KNOWN)) this.#known.delete(old);
  }
}

/** @param {Machine} machine @param {Fields[]} gaps @param {Fields[]} forks @returns {Marks} */
function marksOf(machine, gaps, forks) {
  const numbers = forks.flatMap(({ moves }) => moves);
  return {
    gaps: new Map(gaps.map(({ state, symbols }) => [state, symbols])),
    competing: new Set(numbers.map((number) => machine.moves[number - 1])),
    faulty: new Set(),
  };
}
