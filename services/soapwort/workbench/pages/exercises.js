/** Work that is done by hand: an exercise, one answer to it, and its marks part by part. */

import { button, h, row } from "../ui/dom.js";
import { badge } from "../ui/notices.js";
import { table } from "../ui/table.js";
import { gradesOf, KINDS } from "./exercises/kinds.js";

/** @import {Example, Page} from "../bench/page.js" */
/** @import {Call} from "../bench/view.js" */
/** @import {Editor} from "../ui/editor.js" */

export const summary = "Tables, derivations, traces and proofs, marked part by part.";

const LR = { slr1: "SLR(1)", lr0: "LR(0)", lalr1: "LALR(1)", lr1: "LR(1)" };
const ACCEPTANCES = {
  "": "Detect",
  finalState: "Final state",
  emptyStack: "Empty stack",
  both: "Both",
};
const COUNT = { type: "number", min: 0 };
const CARRIED = "A carried part follows from an earlier mistake, and earns its mark.";
const NESTED = "S -> a S b | ε";

/** @type {Example[]} */
export const examples = [
  example("subsets", "nfa.fa", "subsets/one-slip"),
  example("classes", "dfa.fa", "classes/stops-early"),
  {
    name: KINDS.sets[0],
    values: { kind: "sets" },
    files: { given: "grammars/sums.bnf", answer: "grammars/sums-sets.txt" },
  },
  {
    name: KINDS.llTable[0],
    values: { kind: "llTable" },
    files: { given: "grammars/sums.bnf", answer: "grammars/sums-table.txt" },
  },
  example("items", "sums.bnf", "lr/no-closure"),
  example("table", "sums.bnf", "lr/right"),
  example("cyk", "chomsky.bnf", "cyk/right", { word: "aabb" }),
  example("derivation", "sums.bnf", "derivations/out-of-turn", { word: "id + id" }),
  example("trace", "sums.bnf", "traces/skips-a-step", { word: "id + id" }),
  example("words", null, "words/one-wrong", { given: NESTED }),
  example("regularWords", null, "words/one-wrong", { given: "(ab)*" }),
  {
    name: KINDS.machineWords[0],
    values: { kind: "machineWords" },
    files: { given: "pushdown/anbn.pda", answer: "exercises/words/one-wrong.txt" },
  },
  example("pumping", null, "pumping/one-pump", { given: NESTED }),
];

/** @param {string} kind @param {string | null} given @param {string} answer @param {Values} values */
function example(kind, given, answer, values = {}) {
  const files = {
    answer: `exercises/${answer}.txt`,
    ...(given && { given: `exercises/${given}` }),
  };
  return { name: KINDS[kind][0], values: { kind, ...values }, files };
}

const answers = (/** @type {string} */ text) => ({ submissions: [{ id: "first", text }] });

/** @type {Samples} */
export const samples = {
  all: { automaton: { text: "start p\naccept q\np a q" }, word: "ab" },
  GradeSubsets: answers("State | a\n-> {p} | {q}\n* {q} | -"),
  GradeClasses: answers("{p} {q}"),
  GradeItemSets: { grammar: { text: "S -> a" }, ...answers("I0: S' -> .S, S -> .a") },
  GradeLrTable: { grammar: { text: "S -> a" }, ...answers("State | a | $ | S\n0 | s2 | | 1") },
  GradeCyk: { grammar: { text: "S -> A B\nA -> a\nB -> b" }, ...answers("A | B\nS") },
  GradeDerivation: { grammar: { text: NESTED }, ...answers("S => aSb => ab") },
  GradeTrace: { grammar: { text: NESTED }, ...answers("S $ | a b $ | S -> a S b") },
  GradeWords: { grammar: { text: NESTED }, ...answers("in: ab, aabb\nnot in: a, ba") },
  GradePumping: { grammar: { text: NESTED }, ...answers("w = a^p b^p\ni = 2") },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const titles = Object.entries(KINDS).map(([kind, [title]]) => [kind, title]);
  const kind = inputs.choice("kind", "Exercise", Object.fromEntries(titles));
  const given = inputs.editor("given", "The automaton, regex or grammar", {
    rows: 4,
    symbols: "ε∅→",
  });
  const settings = {
    word: inputs.field("word", "Word"),
    method: inputs.choice("method", "Method", LR),
    parser: inputs.choice("parser", "Parser", { ...LR, ll1: "LL(1)" }),
    order: inputs.choice("order", "Order", {
      leftmost: "Leftmost",
      rightmost: "Rightmost",
      any: "Any",
    }),
    only: inputs.choice("only", "Sets", { "": "Both", first: "FIRST", follow: "FOLLOW" }),
    acceptBy: inputs.choice("acceptBy", "Accept by", ACCEPTANCES),
    inside: inputs.field("inside", "Words in it", "2", COUNT),
    outside: inputs.field("outside", "Words outside it", "2", COUNT),
    sort: inputs.field("sort", "Or words to sort", "", { placeholder: "ab, ba, ε" }),
  };
  inputs.watch("kind", (chosen) => {
    for (const [key, each] of Object.entries(settings))
      each.hidden = !KINDS[chosen].includes(key, 3);
  });
  const answer = inputs.editor("answer", "Your answer", { rows: 8, symbols: "ε∅→" });
  const keys = ["kind", "given", "answer", ...Object.keys(settings)];
  return page.layout(
    [row(kind), given.element, row(Object.values(settings)), answer.element],
    page.view(keys, (values, call) => drawMarks(values, call, answer)),
  );
}

/** @param {Values} values @param {Call} call @param {Editor} editor */
async function drawMarks(values, call, editor) {
  const [{ verdict, score, parts, diagnostics }] = await gradesOf(values, call, [
    { id: "first", text: values.answer },
  ]);
  const place = (/** @type {Fields} */ { line, column }) =>
    line && button(`line ${line}`, () => editor.select({ line, column }));
  /** @type {import("../ui/table.js").Column<Fields>} */
  const at = ["At", place];
  const outcome = { correct: "Correct", wrong: `Score ${score}` }[String(verdict)] ?? "Not marked";
  return [
    row(badge(verdict === "correct", outcome)),
    diagnostics.length > 0 &&
      table("Remarks", diagnostics, [
        at,
        ["Remark", ({ message, hint }) => (hint ? `${message}: ${hint}` : message)],
      ]),
    parts.length > 0 &&
      table("Marks", parts, [
        ["Part", (part) => part.name],
        ["Mark", (part) => badge(["right", "carried"].includes(part.verdict), part.verdict)],
        ...(parts.some((/** @type {Fields} */ { line }) => line) ? [at] : []),
        ["Remark", (part) => part.remark],
      ]),
    parts.some((/** @type {Fields} */ part) => part.verdict === "carried") &&
      h("p", { class: "help" }, CARRIED),
  ];
}
