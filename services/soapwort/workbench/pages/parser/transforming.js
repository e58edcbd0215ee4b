/** Transformations that rewrite the grammar in its editor, and can be undone. */

import { button, h, row } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { GRAMMAR_KEYS, grammarOf, withinLimits } from "./grammars.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */

/**
 * Each entry has a transformation's `name`, and the grammar that undoing or redoing it brings back.
 * Both keep the grammar that they replace, so neither loses any typing.
 * @typedef {{done: Values[], undone: Values[]}} History
 */

const TITLES = new Map([
  ["removeLeftRecursion", "Remove left recursion"],
  ["leftFactor", "Left-factor"],
  ["removeEpsilonRules", "Remove ε-rules"],
  ["removeUnitRules", "Remove unit rules"],
  ["removeUselessSymbols", "Remove useless symbols"],
  ["chomskyNormalForm", "Chomsky normal form"],
  ["greibachNormalForm", "Greibach normal form"],
  ["", "Write as BNF"],
]);

/** @param {Page} page */
export function transformTab(page) {
  const { inputs } = page;
  const undo = button("Undo", () => travel(inputs, "done", "undone"));
  const redo = button("Redo", () => travel(inputs, "undone", "done"));
  inputs.keep("history", "", (text) => {
    const { done, undone } = historyOf(text);
    undo.disabled = !done.length;
    redo.disabled = !undone.length;
  });
  return [
    page.view(GRAMMAR_KEYS, (values, call) => drawChoices(values, call, inputs)),
    row(undo, redo),
    page.view([...GRAMMAR_KEYS, "history"], drawSteps),
  ];
}

/** For another tab: says that the grammar was just transformed, and offers the way back. @param {Page} page */
export function transformedView(page) {
  const { inputs } = page;
  const view = page.view([...GRAMMAR_KEYS, "history"], async (values, call) => {
    const last = await lastTransformation(values, call, false);
    if (!last) return null;
    const undo = button("Undo", () => travel(inputs, "done", "undone"));
    const steps = button("See the steps", () => inputs.set({ tab: "transform" }));
    return notice("note", `“${last.title}” rewrote the grammar. `, undo, " ", steps);
  });
  view.classList.add("transformed");
  return view;
}

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
async function drawChoices(values, call, inputs) {
  const buttons = [];
  for (const name of TITLES.keys()) buttons.push(await transformButton(name, values, call, inputs));
  const help =
    "Each rewrites the grammar and keeps its language. Those with nothing to do are off.";
  return [row(buttons), h("p", { class: "help" }, help)];
}

/**
 * The transformation is tried beforehand, to tell whether it has anything to do.
 * @param {string} name @param {Values} values @param {Call} call @param {Inputs} inputs
 */
export async function transformButton(name, values, call, inputs) {
  const title = TITLES.get(name);
  const result = await withinLimits(call("Parser.Transform", requestFor(name, values)));
  const made = button(result ? title : `${title}: too large`, () => {
    const isCurrent = GRAMMAR_KEYS.every((key) => values[key] === inputs.values[key]);
    if (result && isCurrent) apply(inputs, name, result.text);
  });
  made.disabled = !(result && (name ? result.changed : result.text !== values.grammar));
  return made;
}

/** @param {Values} values @param {Call} call */
async function drawSteps(values, call) {
  const last = await lastTransformation(values, call, true);
  if (!last) return null;
  const trail = historyOf(values.history).done.map(({ name }) => TITLES.get(name));
  return [
    h("p", { class: "help" }, trail.join(" → ")),
    last.steps.length > 0 &&
      table(`Steps: ${last.title}`, last.steps, [
        ["In", ({ nonterminal }) => nonterminal],
        ["Action", ({ action }) => action],
        ["Removed", ({ removed }) => removed.join("\n")],
        ["Added", ({ added }) => added.join("\n")],
      ]),
  ];
}

/** Null unless it made the very grammar that is in the editor. @param {Values} values @param {Call} call @param {boolean} explain */
async function lastTransformation({ history, grammar }, call, explain) {
  const last = historyOf(history).done.at(-1);
  if (!last) return null;
  const request = { ...requestFor(last.name, last), explain };
  // Its diagnostics are about a text that is not in the editor.
  const result = await call("Parser.Transform", request, { grammar: "history" }, () => []);
  if (result.text.trim() !== grammar.trim()) return null;
  return { title: TITLES.get(last.name), steps: /** @type {Fields[]} */ (result.steps) };
}

/** @param {string} name @param {Values} values */
function requestFor(name, values) {
  return { grammar: grammarOf(values), transformations: name ? [name] : [] };
}

/** @param {Inputs} inputs @param {string} name @param {string} grammar */
function apply(inputs, name, grammar) {
  const done = [...historyOf(inputs.values.history).done, entry(name, inputs.values)];
  const history = JSON.stringify({ done, undone: [] });
  inputs.set({ grammar, format: "", symbols: "", start: "", conflict: "", history });
}

/** @param {Inputs} inputs @param {keyof History} from @param {keyof History} to */
function travel(inputs, from, to) {
  const history = historyOf(inputs.values.history);
  const restored = history[from].pop();
  if (!restored) return;
  history[to].push(entry(restored.name, inputs.values));
  inputs.set({ ...restored, history: JSON.stringify(history) });
}

/** @param {string} name @param {Fields} values @returns {Values} */
function entry(name, values) {
  return {
    name,
    ...Object.fromEntries(GRAMMAR_KEYS.map((key) => [key, String(values[key] ?? "")])),
  };
}

/** A link may hold anything. @param {string} text @returns {History} */
function historyOf(text) {
  const entries = (/** @type {Fields[]} */ all) =>
    all.filter(({ name }) => TITLES.has(name)).map((each) => entry(each.name, each));
  try {
    const { done, undone } = JSON.parse(text);
    return { done: entries(done), undone: entries(undone) };
  } catch {
    return { done: [], undone: [] };
  }
}
