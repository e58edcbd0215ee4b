/** Sending a language, and showing an automaton. */

import { LimitExceeded } from "../../soap/failures.js";
import { diagram } from "../../ui/diagram.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted, setOf } from "../../ui/words.js";

/** @import {Call} from "../../bench/view.js" */
/** @import {Column} from "../../ui/table.js" */

export const LANGUAGE_KEYS = ["language", "syntax", "alphabet", "literal"];

/** @param {string} text @param {Values} values */
export function languageOf(text, { syntax, alphabet, literal }) {
  const splitCommas = literal ? false : null;
  return { text, format: "auto", syntax: syntax || null, splitCommas, alphabet: alphabet || null };
}

/** One that is too large to draw is a notice, which ignores being lit.
 * @param {Call} call @param {string} title @param {Fields} automaton */
export async function picture(call, title, automaton) {
  const named = `${title}: ${counted(automaton.states.length, "state")}`;
  const states = automaton.states.map((/** @type {Fields} */ { members, ...state }) => state);
  const language = { automaton: { states, transitions: automaton.transitions } };
  try {
    return diagram(named, (await call("Automata.Export", { language, to: "svg" })).text);
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    const text = `${named}. That is too large to draw: ${error.reason}.`;
    return Object.assign(notice("note", text), { light() {}, reveal() {} });
  }
}

/** @param {{states: Fields[], transitions: Fields[]}} automaton */
export function transitionTable({ states, transitions }) {
  const moves = Map.groupBy(transitions, ({ source, label }) => `${source}\0${label ?? "ε"}`);
  const labels = [...new Set(transitions.map(({ label }) => label ?? "ε"))].sort();
  /** @type {Column<Fields>[]} */
  const columns = labels.map((label) => [
    label,
    ({ name }) =>
      moves
        .get(`${name}\0${label}`)
        ?.map(({ target }) => target)
        .join(", "),
  ]);
  if (states.some(({ members }) => members.length)) {
    columns.push(["Stands for", ({ members }) => setOf(members)]);
  }
  return table("Transitions", states, [
    [
      "State",
      ({ name, start, accepting }) => `${start ? "→" : " "}${accepting ? "*" : " "}${name}`,
    ],
    ...columns,
  ]);
}
