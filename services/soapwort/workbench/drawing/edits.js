/** What can be done to a drawing, whether by pointer, key or button. */

import { Form } from "./forms.js";
import { clearBend, routeOf } from "./geometry.js";
import {
  arrowsOf,
  bent,
  EMPTY,
  freeSpot,
  idOf,
  labelled,
  namesIn,
  renamed,
  stateOf,
  unusedName,
  withChanged,
  without,
  withState,
} from "./machine.js";

/** @import {Board} from "./board.js" */
/** @import {Machine, Point, Role, State} from "./machine.js" */

const FIRST_STATE = { x: 100, y: 150 };
const OUTDATED = "The text has changed, and this part of the drawing is not in it.";

export class Edits {
  form = new Form();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.canvas = board.canvas;
  }

  /** The selected states. */
  get states() {
    return this.board.machine.states.filter(({ name }) => this.canvas.selection.has(idOf(name)));
  }

  /** Selects only that part, and gives it the keyboard. @param {string} [id] */
  choose(id) {
    this.canvas.select(id ? [id] : []);
    this.canvas.focus(id);
    this.board.onChange();
  }

  /** Takes a part into the selection, or out of it. @param {string} id */
  toggle(id) {
    const others = [...this.canvas.selection].filter((each) => each !== id);
    this.canvas.select(this.canvas.selection.has(id) ? others : [...others, id]);
    this.board.onChange();
  }

  /** By default it goes beside the selected state. A waiting arrow ends in it. @param {Point} [at] */
  addState(at) {
    const { machine, source } = this.board;
    const near = this.states[0] ?? machine.states.at(-1) ?? FIRST_STATE;
    const spot = at ?? freeSpot(machine.states, near);
    if (source !== null) return this.connect(source, spot);
    const name = unusedName(machine);
    this.board.commit(withState(machine, name, spot), `Added ${name}.`);
    this.choose(idOf(name));
    this.canvas.reveal(idOf(name));
  }

  /** @param {string | null} output The start's, for a Moore machine. */
  startAgain(output) {
    this.form.close();
    this.board.startAgain(withChanged(withState(EMPTY, "q0", FIRST_STATE), () => ({ output })));
    this.choose(idOf("q0"));
  }

  /** The next state that is chosen is the target. Null gives the arrow up. @param {string | null} name */
  awaitTarget(name) {
    this.board.source = name;
    this.canvas.overlay();
    if (name !== null) this.canvas.focus(idOf(name));
    this.board.onChange();
  }

  /** Asks for a new move's label. @param {string} source @param {string | Point} to A state, or the place for a new one. */
  connect(source, to) {
    this.awaitTarget(null);
    const target = typeof to === "string" ? to : unusedName(this.board.machine);
    const id = idOf(source, target);
    const prepared = (/** @type {Machine} */ before) => {
      const machine = typeof to === "string" ? before : withState(before, target, to);
      if (arrowsOf(machine).has(id) || !hasAll(machine, id)) return machine;
      const { [id]: _, ...bends } = machine.bends;
      const bend = clearBend({ ...machine, bends }, id);
      return bend === undefined ? { ...machine, bends } : bent(machine, id, bend);
    };
    this.#label(id, prepared, true);
  }

  /** Names a state, or labels an arrow. @param {string} id */
  edit(id) {
    const [name, target] = namesIn(id);
    const state = stateOf(this.board.machine, name);
    if (target !== undefined) this.#label(id, (machine) => machine, false);
    else if (state) this.#name(state);
  }

  /** Gives the role to the selected states, or takes it if all have it. @param {Role} role */
  mark(role) {
    const { machine, notation } = this.board;
    const chosen = new Set(this.states.map(({ name }) => name));
    const isGiven = !this.states.every((state) => state[role]);
    // The start is moved, unless the machine has several already.
    const isSole = role === "start" && isGiven && machine.states.filter((s) => s.start).length < 2;
    const opposite = {
      start: {},
      accepting: { rejecting: false },
      rejecting: { accepting: false },
    };
    const marked = withChanged(machine, ({ name }) =>
      chosen.has(name) ? { [role]: isGiven, ...opposite[role] } : isSole && { start: false },
    );
    if (isSole && chosen.size > 1 && !notation.hasSeveralStarts) {
      return this.board.onChange("This kind of machine has only one start.");
    }
    this.board.commit(marked, `${[...chosen].join(", ")}: ${isGiven ? "" : "not "}${role}.`);
  }

  remove() {
    this.board.commit(without(this.board.machine, this.canvas.selection), "Deleted.");
    this.choose();
  }

  /** @param {string} id @param {(machine: Machine) => Machine} prepared @param {boolean} isAdding */
  #label(id, prepared, isAdding) {
    const { board } = this;
    const { notation } = board;
    const machine = prepared(board.machine);
    const [source, target] = namesIn(id);
    const labels = (arrowsOf(machine).get(id) ?? []).map(notation.show);
    // A new move has a field to itself, so that typing replaces none of the old ones.
    const values = notation.isStacked || !labels.length ? labels : [labels.join(", ")];
    if (isAdding) values.push("");
    if (!labels.length) board.preview(labelled(machine, id, [{ middle: "", end: "" }]));
    let next = isAdding ? idOf(source) : id;
    this.form.ask({
      title: `From ${source} to ${target}`,
      fields: values.map((value, at) => [at ? `Move ${at + 1}` : "Label", value]),
      example: notation.example(machine),
      grows: notation.isStacked,
      signs: notation.signs,
      at: this.canvas.viewport.inFrame(routeOf(machine, id, []).label),
      take: (typed) => {
        const now = prepared(board.machine);
        if (!board.isCurrent || !hasAll(now, id)) return OUTDATED;
        const read = typed.filter(Boolean).map((each) => notation.read(each, now));
        if (!read.length || !read.every((each) => each !== null)) {
          const empty = notation.signs.includes("ε") ? ", with ε for nothing" : "";
          return `Write it as in “${notation.example(now)}”${empty}.`;
        }
        board.commit(labelled(now, id, read), `Labelled the arrow from ${source} to ${target}.`);
        if (isAdding) next = idOf(target);
      },
      closed: () => {
        board.preview(null);
        this.choose(next);
        this.canvas.reveal(next);
      },
    });
  }

  /** @param {State} state */
  #name(state) {
    const { board } = this;
    let { name } = state;
    /** @type {[string, string][]} */
    const fields = [["Name", name]];
    if (state.output !== null) fields.push(["Output", state.output]);
    this.form.ask({
      title: state.output === null ? "Name" : "Name and output",
      fields,
      signs: state.output === null ? [] : ["0", "1", "ε"],
      at: this.canvas.viewport.inFrame(state),
      take: ([typed, output]) => {
        if (!board.isCurrent || !stateOf(board.machine, name)) return OUTDATED;
        if (!typed) return "A state needs a name.";
        if (typed !== name && stateOf(board.machine, typed)) return "Another state has that name.";
        if (output === "") return "Write ε for no output.";
        if (/^#|^[^"].*\s/.test(output ?? "")) return "Put quotes around that output.";
        const machine = withChanged(
          board.machine,
          (each) => each.name === name && output !== undefined && { output },
        );
        board.commit(renamed(machine, name, typed), `Named it ${typed}.`);
        name = typed;
      },
      closed: () => this.choose(idOf(name)),
    });
  }
}

/** Whether the machine has the states of an id. @param {Machine} machine @param {string} id */
function hasAll(machine, id) {
  return namesIn(id).every((name) => stateOf(machine, name));
}
