/** Pushdown automata, their grammars, and the dataflow automaton. */

import { PUSHDOWN } from "../drawing/notations.js";
import { row } from "../ui/dom.js";
import { movesTable } from "./common/determinism.js";
import { drawingTab } from "./common/drawing.js";
import { exportControls, exportListing } from "./common/exporting.js";
import { gradingTab } from "./common/grading.js";
import { prose, tabbed } from "./common/layout.js";
import { wordsEditor } from "./common/words.js";
import { drawComparison } from "./pushdown/comparing.js";
import { drawBus, drawOa } from "./pushdown/dataflow.js";
import { grader } from "./pushdown/grading.js";
import { drawFromGrammar, drawToGrammar } from "./pushdown/grammars.js";
import { drawRun, RUN_KEYS, stepWords } from "./pushdown/runs.js";

/** @import {Example, Page} from "../bench/page.js" */
/** @import {Draw} from "../bench/view.js" */
/** @import {Tab} from "./common/layout.js" */

export const summary = "Type, draw or drop a machine, and step through a run with its stack.";

/** @type {Example[]} */
export const examples = [
  {
    name: "As many b's as a's",
    files: { machine: "pushdown/anbn.pda", source: "oa/lamp.oa" },
    values: { words: "aaabbb\naab\nabb", grammar: "S -> a S b | a b", other: "S -> aSb | aS | ab" },
  },
  {
    name: "Palindromes, by guessing",
    files: { machine: "pushdown/palindromes.pda", source: "oa/lamp.oa" },
    values: {
      words: "abba\naba\nε",
      grammar: "S -> a S a | b S b | ε",
      other: "S -> aSa | bSb | ε",
    },
  },
  {
    name: "Sums with brackets",
    files: { machine: "oa/sums.pda", source: "oa/lamp.oa" },
    values: {
      words: "y=1+(1+1)\ny=(1",
      grammar: "S -> y = E\nE -> T + E | T\nT -> 1 | ( E )",
      other: "S -> y = E\nE -> 1 + E | 1",
    },
  },
];

const SIGNS = "ε→";
const MODES = { finalState: "Final state", emptyStack: "Empty stack", both: "Both" };

/** @type {Samples} */
export const samples = {
  all: {
    machine: { text: "start p\naccept q\np a ε -> p A\np b A -> q ε\nq b A -> q ε" },
    words: ["aab", "abb"],
    grammar: { text: "S -> a S b | ε" },
    left: { text: "start p\naccept q\np a ε -> p A\np b A -> q ε\nq b A -> q ε" },
    right: { text: "S -> a S b | a b" },
    reference: { text: "S -> a S b | a b" },
    submissions: [{ id: "first", answer: { text: "start p\naccept q\np ab ε -> q ε" } }],
    source: "Lamp{Watts=60}",
  },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const help = prose("`q0 a Z -> q1 AZ` reads `a`, pops `Z` and pushes `AZ`, with `A` on top.");
  const controls = [
    inputs.editor("machine", "Machine", { rows: 8, maxRows: 12, help, symbols: SIGNS }).element,
    row(inputs.choice("acceptBy", "Accept by", MODES)),
    wordsEditor(inputs),
  ];
  const small = { maxRows: 8, symbols: SIGNS };
  const grammar = inputs.editor("grammar", "Grammar", small).element;
  const maxLength = () =>
    inputs.field("maxLength", "Try every word up to length", "", {
      type: "number",
      min: 0,
      placeholder: "auto",
    });
  const other = [
    inputs.editor("other", "Another machine, or a grammar", small).element,
    row(
      inputs.choice("otherAcceptBy", "It accepts by", { "": "The same rule", ...MODES }),
      maxLength(),
    ),
  ];
  const source = inputs.editor("source", "Program in the OA language", { maxRows: 8 }).element;
  const machine = ["machine", "acceptBy"];
  const run = { keys: RUN_KEYS };
  const comparing = { keys: [...machine, "other", "otherAcceptBy", "maxLength"], above: other };
  const exporting = { keys: ["machine", "format"], above: exportControls(inputs) };
  /** @type {Tab[]} */
  const tabs = [
    ["run", "Run", (...given) => drawRun(...given, inputs), run],
    ["moves", "Moves", drawMoves, { keys: ["machine"] }],
    ["to", "To a grammar", drawToGrammar, { keys: machine }],
    [
      "from",
      "From a grammar",
      (...given) => drawFromGrammar(...given, inputs),
      { keys: ["grammar"], above: grammar },
    ],
    ["compare", "Compare", drawComparison, comparing],
    ["bus", "Dataflow", (...given) => drawBus(...given, inputs), run],
    ["oa", "OA language", drawOa, { keys: ["source"], above: source }],
    ["export", "Export", drawExport, exporting],
  ];
  const drawn = { notation: PUSHDOWN, keys: ["machine"], runKeys: RUN_KEYS, stepWords };
  const after = gradingTab(page, grader(inputs, maxLength()));
  return tabbed(page, [], controls, tabs, { before: [drawingTab(page, drawn)], after });
}

/** @type {Draw} */
async function drawMoves({ machine }, call) {
  return movesTable(await call("Pushdown.Inspect", { machine: { text: machine } }), [
    ["From", ({ source }) => source],
    ["Read", ({ read }) => read ?? "ε"],
    ["Pop", ({ pop }) => pop ?? "ε"],
    ["To", ({ target }) => target],
    ["Push", ({ push }) => push ?? "ε"],
  ]);
}

/** @type {Draw} */
function drawExport({ machine, format }, call) {
  return exportListing(call, "Pushdown.Export", { machine: { text: machine } }, format);
}
