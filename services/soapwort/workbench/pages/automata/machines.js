/** Sending a language, and showing an automaton. */

import { LimitExceeded } from "../../soap/failures.js";
import { diagram } from "../../ui/diagram.js";
import { code } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted, setOf } from "../../ui/words.js";
import { edgesOf } from "./labels.js";

/** @import {Call} from "../../bench/view.js" */
/** @import {Column} from "../../ui/table.js" */

export const LANGUAGE_KEYS = ["language", "syntax", "alphabet", "literal"];
export const FORMS = { nfa: "NFA", dfa: "DFA", minimal: "Minimal DFA" };
const MAX_LISTED = 20_000;

/** @param {string} text @param {Values} values */
export function languageOf(text, { syntax, alphabet, literal }) {
  const splitCommas = literal ? false : null;
  return { text, format: "auto", syntax: syntax || null, splitCommas, alphabet: alphabet || null };
}

/** An automaton that a construction made. @param {Call} call @param {string} title @param {Fields} automaton */
export function picture(call, title, automaton) {
  const states = automaton.states.map((/** @type {Fields} */ { members, ...state }) => state);
  const language = { automaton: { states, transitions: automaton.transitions } };
  return languagePicture(call, title, language, states.length);
}

/** The automaton as its text gives it, or a regex's NFA.
 * @param {Values} values @param {Call} call @param {string} title */
export async function givenPicture(values, call, title) {
  const language = languageOf(values.language, values);
  const { stateCount } = await call("Automata.Convert", { language, to: "nfa", summaryOnly: true });
  return languagePicture(call, title, language, stateCount);
}

/**
 * One that is too large to draw is a notice, which ignores being lit.
 * @param {Call} call @param {string} title @param {Fields} language @param {number} stateCount
 */
async function languagePicture(call, title, language, stateCount) {
  const named = `${title}: ${counted(stateCount, "state")}`;
  const instead = (/** @type {string} */ text) =>
    Object.assign(notice("note", text), { light() {}, reveal() {} });
  if (!stateCount) return instead(`${title}: no states, since the language is empty.`);
  try {
    return diagram(named, (await call("Automata.Export", { language, to: "svg" })).text);
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    return instead(`${named}. That is too large to draw: ${error.reason}.`);
  }
}

/** A notice, if an automaton has more states than a page can list. @param {number} stateCount @param {string} command */
export function tooLargeToList(stateCount, command) {
  if (stateCount <= MAX_LISTED) return null;
  const text = `It has ${counted(stateCount, "state")}, which is too many to show here. The command `;
  return notice("note", text, code(`soapwort automata ${command}`), " lists them.");
}

/** @param {{states: Fields[], transitions: Fields[]}} automaton */
export function transitionTable({ states, transitions }) {
  if (!states.length) return null;
  // Small classes are spelt out, or a, [ab] and [ac] would be three columns for one letter.
  const edges = transitions.flatMap(edgesOf);
  const moves = Map.groupBy(edges, ({ source, label }) => `${source}\0${label}`);
  const labels = [...new Set(edges.map(({ label }) => label))].sort();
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
    columns.push([
      "Stands for",
      ({ members }) => (members.length ? setOf(members) : "the dead state"),
    ]);
  }
  return table("Transitions", states, [
    [
      "State",
      ({ name, start, accepting }) => `${start ? "→" : " "}${accepting ? "*" : " "}${name}`,
    ],
    ...columns,
  ]);
}
