/** The explanation of one conflict: how a parser gets there, and what each choice leads to. */

import { button, card, code, h } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";
import { twoTrees } from "./ambiguity.js";
import { causeOf } from "./causes.js";
import { GRAMMAR_KEYS, grammarOf, hasTable, isLr, METHOD_KEYS, requestOf } from "./grammars.js";
import { transformButton } from "./transforming.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */

/** @type {Values} */
export const KINDS = {
  firstFirst: "FIRST/FIRST",
  firstFollow: "FIRST/FOLLOW",
  shiftReduce: "shift/reduce",
  reduceReduce: "reduce/reduce",
};

/** @type {Values} What can make a conflict that no two sentences show. */
const WEAKNESSES = {
  lr0: "LR(0) reduces without looking at the next terminal. ",
  slr1: "SLR(1) reduces on all of FOLLOW, even on a terminal that cannot follow in this state. ",
  lalr1: "LALR(1) merges the states that differ only in their lookaheads. ",
};

/** @param {Fields} cell */
export function keyOf({ row, symbol }) {
  return `${row}\t${symbol}`;
}

/** The explanation is above the table, so the keyboard and the window go to it.
 * @param {Inputs} inputs @param {Fields} cell */
export function openConflict(inputs, cell) {
  inputs.set({ conflict: keyOf(cell) });
  const place = /** @type {HTMLElement} */ (document.querySelector(".explanation"));
  place.focus({ preventScroll: true });
  if (place.getBoundingClientRect().top < 0) place.scrollIntoView();
}

/** @param {Page} page */
export function conflictView(page) {
  page.inputs.keep("conflict");
  const view = page.view([...GRAMMAR_KEYS, ...METHOD_KEYS, "conflict"], (values, call) =>
    values.conflict && hasTable(values.method) ? drawConflict(values, call, page.inputs) : null,
  );
  view.classList.add("explanation");
  return Object.assign(view, { tabIndex: -1 });
}

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
async function drawConflict(values, call, inputs) {
  const conflicts = await conflictsWith(values, call);
  const at = conflicts.findIndex((each) => keyOf(each) === values.conflict);
  if (at < 0) return null;
  const { kind, row, symbol, items, example } = conflicts[at];
  const turn = (/** @type {number} */ by) => () =>
    inputs.set({ conflict: keyOf(conflicts[(at + by + conflicts.length) % conflicts.length]) });
  const tools = [
    conflicts.length > 1 && [
      button("‹", turn(-1), "Previous conflict"),
      button("›", turn(1), "Next conflict"),
    ],
    button("Close", () => inputs.set({ conflict: "" })),
  ];
  const place = `${isLr(values.method) ? "state" : "row"} ${row}`;
  const rivals = items.map((/** @type {string} */ item) => h("div", {}, code(item)));
  const [cause] = await causesOf([conflicts[at]], values, call);
  const facts = h(
    "dl",
    { class: "pairs" },
    cause && [h("dt", {}, "Cause"), h("dd", {}, `It is ${cause.name}. `, cause.sentence)],
    cause && [
      h("dt", {}, "Remedy"),
      h("dd", {}, await transformButton(cause.remedy, values, call, inputs)),
    ],
    [h("dt", {}, "Between"), h("dd", {}, rivals)],
    [h("dt", {}, "Reached by"), h("dd", {}, route(conflicts[at]))],
    example && [
      h("dt", {}, cause ? "Sentences" : "Why"),
      h("dd", {}, evidence(example, values.method)),
    ],
  );
  return [
    card(`A ${KINDS[kind]} conflict in ${place}, on ${symbol}`, tools, facts),
    example && twoTrees(example.derivations, example.position),
  ];
}

/** Only top-down methods mind left recursion and common prefixes.
 * @param {Fields[]} conflicts @param {Values} values @param {Call} call */
export async function causesOf(conflicts, values, call) {
  if (isLr(values.method)) return [];
  const read = await call("Parser.Analyze", { grammar: grammarOf(values) });
  return conflicts.flatMap((each) => causeOf(each, read) ?? []);
}

/**
 * A summary has the first conflicts, which are then explained. Any later one comes without an example.
 * @param {Values} values @param {Call} call @returns {Promise<Fields[]>}
 */
async function conflictsWith(values, call) {
  const build = (/** @type {Fields} */ options) =>
    call("Parser.BuildTable", { ...requestOf(values), ...options });
  const { conflicts, conflictCount } = await build({ summaryOnly: true });
  if (conflicts.map(keyOf).includes(values.conflict)) {
    return (await build({ summaryOnly: true, explain: true })).conflicts;
  }
  return conflictCount > conflicts.length ? (await build({})).conflicts : [];
}

/** @param {Fields} conflict */
function route({ prefix, symbols, symbol }) {
  if (prefix === null) return "No input at all.";
  const read = symbols !== prefix && [", read as ", code(symbols || "ε")];
  return [code(`${prefix} • ${symbol}`.trim()), read];
}

/** @param {Fields} example @param {string} method */
function evidence({ found, position, searchedLength, derivations }, method) {
  const marked = derivations.map((/** @type {Fields} */ { nodes }) => {
    const leaves = /** @type {Fields[]} */ (nodes).filter(({ production }) => production === null);
    return code(
      leaves
        .map(({ symbol }) => symbol)
        .toSpliced(position, 0, "•")
        .join(" "),
    );
  });
  if (found)
    return ["The grammar is ambiguous. ", marked[0], " has two trees, which diverge at the dot."];
  const searched =
    searchedLength === null
      ? "The search for an ambiguous sentence ran out of work."
      : `No sentence of up to ${counted(searchedLength, "symbol")} has two trees that diverge here.`;
  const alike = marked.length > 0 && [
    "To this method, ",
    marked[0],
    " and ",
    marked[1],
    " look alike at the dot, but need different actions. ",
  ];
  return [alike || WEAKNESSES[method], searched];
}
