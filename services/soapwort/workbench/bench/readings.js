/**
 * A button for each way in which a text can be read, and the memory of the choice.
 *
 * A choice goes into one of the page's controls, or else into the text. Either way a link holds it.
 * A remembered choice is made again only as its owner types, so a link reads alike for everyone. An
 * edit is never made unasked: half a word may be in doubt while the rest is being typed.
 */

import { button } from "../ui/dom.js";
import { prefer, preference } from "../ui/preferences.js";
import { Lines } from "../ui/text.js";

/** @import {Editor} from "../ui/editor.js" */
/** @import {Inputs} from "./inputs.js" */

/**
 * @typedef {[line: number, column: number, endLine: number, endColumn: number, text: string]} Edit
 * @typedef {{title: string, edits: Edit[], setting: string | null}} Reading
 * @typedef {{title: string, editor: string, values: Values}} Choice
 */

/** @type {Record<string, Values>} Any other setting has the name and values of its control. */
const CONTROLS = {
  "splitCommas=false": { literal: "on" },
  "directed=true": { direction: "directed" },
  "directed=false": { direction: "undirected" },
};

export class Readings {
  /** @type {Record<string, Choice>} By doubt, for a browser that stores nothing. */
  #unstored = {};
  /** @type {string[]} */
  #justTyped = [];
  #name;
  #inputs;

  /** @param {string} page @param {Inputs} inputs */
  constructor(page, inputs) {
    this.#name = `readings:${page}`;
    this.#inputs = inputs;
  }

  /** Changing a choice's control by hand takes the choice back.
   * @param {Values} changes @param {boolean} typing */
  notice(changes, typing) {
    const keys = Object.keys(changes);
    this.#justTyped = typing ? keys : [];
    if (keys.length !== 1) return;
    for (const [doubt, { values }] of Object.entries(this.#choices())) {
      if (keys[0] in values && !this.#holds(values)) this.#remember(doubt, null);
    }
  }

  /** Makes a remembered choice again, and says whether it did. @param {Diagnostic} diagnostic */
  repeatChoice(diagnostic) {
    const [key, readings] = [diagnostic.input ?? "", readingsOf(diagnostic)];
    const choice = this.#justTyped.includes(key) && this.#choices()[doubtOf(readings)];
    const reading = choice && readings.find(({ title }) => kindOf(title) === kindOf(choice.title));
    const values = reading && this.#controlsFor(reading, key);
    if (!reading || !values || !this.#holds(this.#defaultsFor(values))) return false;
    this.#choose(doubtOf(readings), { title: reading.title, editor: key, values });
    return true;
  }

  /** @param {Diagnostic} diagnostic @param {Editor} editor */
  buttons(diagnostic, editor) {
    const [key, readings] = [diagnostic.input ?? "", readingsOf(diagnostic)];
    const doubted = editor.value;
    return readings.flatMap((reading) => {
      const { title, edits } = reading;
      const values = this.#controlsFor(reading, key);
      if (!values && !edits.length) return [];
      return button(`Read it ${title}`, () => {
        // The button outlives its text until the next reply comes.
        if (editor.value !== doubted) return;
        if (values) this.#choose(doubtOf(readings), { title, editor: key, values });
        else editor.replace(edited(doubted, edits));
        editor.area.focus({ preventScroll: true });
      });
    });
  }

  /** The remembered choices that are in force in an editor. @param {string} key @returns {Diagnostic[]} */
  notes(key) {
    const choices = Object.entries(this.#choices());
    const held = choices.filter(([, { editor, values }]) => editor === key && this.#holds(values));
    return held.map(([, { title, values }]) => {
      const label = this.#inputs.labels.get(Object.keys(values)[0]);
      const message = `You chose to read this ${title}. “${label}” is set to that, and this browser remembers it.`;
      const takeBack = button("Take the choice back", () => {
        this.#inputs.set(this.#defaultsFor(values));
        this.#inputs.editors.get(key)?.area.focus({ preventScroll: true });
      });
      return { severity: "note", message, actions: [takeBack] };
    });
  }

  /** Null if the page has no control for the reading. @param {Reading} reading @param {string} key */
  #controlsFor({ setting }, key) {
    if (!setting || !(key in this.#inputs.values)) return null;
    const at = setting.indexOf("=");
    const values = CONTROLS[setting] ?? { [setting.slice(0, at)]: setting.slice(at + 1) };
    return this.#inputs.offers(values) ? values : null;
  }

  /** @param {string} doubt @param {Choice} choice */
  #choose(doubt, choice) {
    this.#inputs.set(choice.values);
    this.#remember(doubt, choice);
  }

  /** @param {Values} values */
  #holds(values) {
    return Object.entries(values).every(([key, value]) => this.#inputs.values[key] === value);
  }

  /** @param {Values} values */
  #defaultsFor(values) {
    return Object.fromEntries(Object.keys(values).map((key) => [key, this.#inputs.defaults[key]]));
  }

  /** @returns {Record<string, Choice>} */
  #choices() {
    return preference(this.#name) ?? this.#unstored;
  }

  /** @param {string} doubt @param {Choice | null} choice */
  #remember(doubt, choice) {
    this.#unstored = this.#choices();
    if (choice) this.#unstored[doubt] = choice;
    else delete this.#unstored[doubt];
    prefer(this.#name, this.#unstored);
  }
}

/** @param {Diagnostic} diagnostic @returns {Reading[]} */
function readingsOf({ readings }) {
  return JSON.parse(readings ?? "[]");
}

/** Two texts raise the same doubt if their readings differ only in what they quote.
 * @param {Reading[]} readings */
function doubtOf(readings) {
  const kinds = readings.map(({ title }) => kindOf(title));
  return kinds.sort().join(", or ");
}

/** @param {string} title */
function kindOf(title) {
  return title.replace(/ '.+?'(?= as )/g, "");
}

/** The server lists the edits in order, and counts no byte-order mark. @param {string} sent @param {Edit[]} edits */
function edited(sent, edits) {
  const lines = new Lines(sent.replace(/^\ufeff/, ""));
  let [result, done] = ["", 0];
  for (const [line, column, endLine, endColumn, text] of edits) {
    result += lines.text.slice(done, lines.offset(line, column)) + text;
    done = lines.offset(endLine, endColumn);
  }
  return result + lines.text.slice(done);
}
