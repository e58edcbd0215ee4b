/** What in a grammar's form causes an LL conflict, and the transformation that removes it. */

import { code } from "../../ui/dom.js";
import { written } from "./grammars.js";

/** @typedef {{name: string, sentence: Content, remedy: string}} Cause */

/** @type {Values} */
const RECURSIONS = {
  indirect: " by way of other nonterminals",
  hidden: " behind symbols that can derive ε",
};

/**
 * Null if it is neither left recursion nor a common prefix.
 * @param {Fields} conflict @param {Fields} read The grammar's analysis. @returns {Cause | null}
 */
export function causeOf({ items }, { productions, leftRecursive }) {
  const all = /** @type {Fields[]} */ (productions);
  const rivals = all.filter((each) => items.includes(written(each)));
  return recursionAmong(rivals, leftRecursive, all) ?? prefixAmong(rivals);
}

/**
 * A left-recursive production begins with all that its head does, so it meets every other one.
 * A nullable symbol that hides the recursion is followed by what it begins with.
 * @param {Fields[]} rivals @param {Fields[]} recursions @param {Fields[]} productions
 */
function recursionAmong(rivals, recursions, productions) {
  const head = rivals[0]?.head;
  const isRival = (/** @type {string} */ rule) => rivals.some((each) => written(each) === rule);
  const hides = (/** @type {Fields} */ { kind, chain }) =>
    kind === "hidden" && productions.some((p) => p.body[0] === head && chain.includes(written(p)));
  const found =
    recursions.find(({ name, chain }) => name === head && (!chain.length || isRival(chain[0]))) ??
    recursions.find((each) => each.name !== head && hides(each));
  if (!found) return null;
  const { name, kind, chain } = found;
  const rules = chain.map((/** @type {string} */ rule, /** @type {number} */ at) => [
    at ? ", then " : ": ",
    code(rule),
  ]);
  const sentence = [
    [code(name), " can begin with itself", RECURSIONS[kind], rules, ". "],
    "However far a top-down parser looks ahead, it cannot tell how often to go round.",
  ];
  const title = kind ? `${kind} left recursion` : "left recursion";
  return { name: title, sentence, remedy: "removeLeftRecursion" };
}

/** @param {Fields[]} rivals */
function prefixAmong(rivals) {
  const starts = Map.groupBy(rivals, ({ body }) => body[0]);
  const alike = [...starts.values()].find((group) => group.length > 1 && group[0].body.length > 0);
  if (!alike) return null;
  /** @type {string[]} */
  const first = alike[0].body;
  const end = first.findIndex((symbol, at) => alike.some(({ body }) => body[at] !== symbol));
  const prefix = end < 0 ? first : first.slice(0, end);
  const sentence = [
    [`${alike.length} productions of `, code(alike[0].head), " begin with "],
    [code(prefix.join(" ")), ", so the choice among them comes too early."],
  ];
  return { name: "a common prefix", sentence, remedy: "leftFactor" };
}
