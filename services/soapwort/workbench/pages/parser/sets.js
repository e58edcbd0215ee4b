/** FIRST and FOLLOW, with the reason for each member. */

import { button, code, fill, h } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { setOf } from "../../ui/words.js";
import { grammarOf, listed } from "./grammars.js";

/** @import {Draw} from "../../bench/view.js" */

const MAX_CLICKABLE = 80;

/** @type {Draw} */
export async function drawSets(values, call) {
  const read = await call("Parser.Analyze", { grammar: grammarOf(values), explain: true });
  /** @type {Fields[]} */
  const reasons = read.reasons;
  const why = h(
    "p",
    { class: "why", "aria-live": "polite" },
    "Choose a member to see why it is there.",
  );
  const working = table("Reasons, in order", reasons, [
    ["Set", setName],
    ["Gets", ({ members }) => setOf(members)],
    ["Because", ({ because }) => because],
  ]);

  /** @param {string} set @param {string} member */
  function explain(set, member) {
    const at = reasons.findIndex((each) => setName(each) === set && each.members.includes(member));
    working.mark(at);
    fill(why, code(member), " is in ", code(set), ` because ${reasons[at].because}.`);
  }

  /** @param {string} kind @param {string} nonterminal @param {string[]} members */
  function cell(kind, nonterminal, members) {
    if (!members.length || members.length > MAX_CLICKABLE) return setOf(members);
    const set = setName({ kind, nonterminal });
    return members.map((member, at) => {
      const ask = button(member, () => explain(set, member), `Why ${member} is in ${set}`);
      const isLast = at === members.length - 1;
      return [
        h("span", { class: "member" }, at === 0 && "{", ask, isLast ? "}" : ","),
        !isLast && " ",
      ];
    });
  }

  const sets = table("FIRST and FOLLOW", read.nonterminals, [
    ["Nonterminal", ({ name }) => name],
    ["Nullable", ({ nullable }) => (nullable ? "yes" : "no")],
    ["FIRST", ({ name, first }) => cell("first", name, first)],
    ["FOLLOW", ({ name, follow }) => cell("follow", name, follow)],
  ]);
  sets.classList.add("sets");
  sets.append(why);
  return [sets, working, troubles(read)];
}

/** @param {Fields} reason */
function setName({ kind, nonterminal }) {
  return `${kind === "follow" ? "FOLLOW" : "FIRST"}(${nonterminal})`;
}

/** @param {Fields} read */
function troubles({ unreachable, unproductive, leftRecursive, cyclic }) {
  const chains = (/** @type {string} */ title, /** @type {Fields[]} */ found) =>
    found.length > 0 &&
    table(title, found, [
      ["Nonterminal", ({ name }) => name],
      ["Kind", ({ kind }) => kind],
      ["Chain", ({ chain }) => chain.join("\n")],
    ]);
  return [
    unreachable.length > 0 && notice("note", "Never reached: ", listed(unreachable)),
    unproductive.length > 0 && notice("note", "Deriving no sentence: ", listed(unproductive)),
    chains("Left recursion", leftRecursive),
    chains("Cycles", cyclic),
  ];
}
