/** The moves of a game that is played by clicking. The server keeps no session, so each call has them all. */

import { button, fill, h, row } from "../../ui/dom.js";
import { linesOf } from "../../ui/words.js";

/** @import {Inputs} from "../../bench/inputs.js" */

export class Moves {
  #caption = h("p", { class: "position", "aria-live": "polite" });
  #inputs;
  #key;

  /** They are kept a move to a line, so a link holds them. @param {Inputs} inputs @param {string} key */
  constructor(inputs, key) {
    this.#inputs = inputs;
    this.#key = key;
    const buttons = [
      button("Undo", () => this.set(this.all.slice(0, -1))),
      button("Reset", () => this.set([])),
    ];
    inputs.keep(key, "", (text) => {
      // A button that was really disabled would drop the keyboard's focus.
      for (const each of buttons) each.ariaDisabled = String(!text);
    });
    this.controls = row(buttons, this.#caption);
  }

  get all() {
    return linesOf(this.#inputs.values[this.#key]);
  }

  /** @param {string[]} moves @param {Values} [others] Other inputs that change with them. */
  set(moves, others) {
    this.#inputs.set({ ...others, [this.#key]: moves.join("\n") });
  }

  /** @param {string} move */
  add(move) {
    this.set([...this.all, move]);
  }

  /** From another tab, goes to the tab `run` with these moves. @param {string[]} moves @param {Values} [others] */
  replay(moves, others) {
    this.set(moves, { ...others, tab: "run" });
    this.controls.querySelector("button")?.focus();
  }

  /** Says where the game stands. @param {...Content} content */
  say(...content) {
    fill(this.#caption, content);
  }
}
