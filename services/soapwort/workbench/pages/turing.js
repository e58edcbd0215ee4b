/** Turing machines: the verdicts on some words, and one run step by step. */

import { TURING } from "../drawing/notations.js";
import { row } from "../ui/dom.js";
import { movesTable } from "./common/determinism.js";
import { drawingTab } from "./common/drawing.js";
import { exportControls, exportListing } from "./common/exporting.js";
import { gradingTab } from "./common/grading.js";
import { prose, tabbed } from "./common/layout.js";
import { whenChanged, wordsEditor } from "./common/words.js";
import { drawComparison, grader, TRIAL_KEYS, trialControls } from "./turing/comparing.js";
import { drawRun, RUN_KEYS, stepWords, USUAL_STEPS } from "./turing/runs.js";

/** @import {Example, Page} from "../bench/page.js" */
/** @import {Draw} from "../bench/view.js" */
/** @import {Tab} from "./common/layout.js" */

export const summary = "Type, draw or drop a machine, and step through a run with its tapes.";

const MODES = { finalState: "Final state", halting: "Halting" };

/** @type {Example[]} */
export const examples = [
  {
    name: "As many a's as b's as c's",
    files: { machine: "turing/anbncn.tm" },
    values: {
      words: "aabbcc\naabbc\nε",
      other:
        "# Any a's, then any b's, then any c's.\nstart A\naccept yes\nA a -> A a R\nA b -> B b R\nB b -> B b R\nB c -> C c R\nC c -> C c R\nA _ -> yes _ S\nC _ -> yes _ S",
    },
  },
  {
    name: "Adding 1 in binary",
    files: { machine: "turing/increment.tm" },
    values: { words: "1011\n111", by: "tape" },
  },
  {
    name: "Palindromes, on two tapes",
    files: { machine: "turing/palindromes.tm" },
    values: { words: "abba\nabb" },
  },
  {
    name: "Finding abb, by guessing",
    files: { machine: "turing/contains-abb.tm" },
    values: { words: "aabba\nabab" },
  },
  {
    name: "The five-state busy beaver",
    files: { machine: "turing/beaver5.tm" },
    values: { words: "ε", maxSteps: "50000000" },
  },
];

const even = { text: "start p\naccept y\nalphabet a\np a -> q a R\nq a -> p a R\np _ -> y _ S" };
const any = { text: "start p\naccept y\np a -> p a R\np _ -> y _ S" };

/** @type {Samples} */
export const samples = {
  all: {
    machine: even,
    input: "aa",
    words: ["aa", "aaa"],
    left: even,
    right: any,
    reference: even,
    submissions: [{ id: "any", machine: any }],
  },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const help = prose("`q0 a -> q1 X R` reads `a`, writes `X` and goes right. `_` is the blank.");
  const whole = { type: "number", min: 0 };
  const machine = inputs.editor("machine", "Machine", { rows: 8, maxRows: 12, help, symbols: "→" });
  const words = wordsEditor(inputs);
  // A step of one run means nothing in another.
  for (const key of ["machine", "words", "followed"]) {
    whenChanged(inputs, key, () => inputs.set({ traceFrom: "0" }, true));
  }
  const settings = row(
    inputs.choice("acceptBy", "Accept by", MODES),
    inputs.field("maxSteps", "Give up after step", String(USUAL_STEPS), whole),
    inputs.field("traceFrom", "Show from step", "0", whole),
  );
  const other = inputs.editor("other", "Another machine", { maxRows: 8, symbols: "→" }).element;
  const comparing = { keys: [...TRIAL_KEYS, "other"], above: [other, row(trialControls(inputs))] };
  /** @type {Tab[]} */
  const tabs = [
    ["run", "Run", (...given) => drawRun(...given, inputs), { keys: RUN_KEYS }],
    ["moves", "Moves", drawMoves],
    ["compare", "Compare", drawComparison, comparing],
    ["export", "Export", drawExport, { keys: ["format"], above: exportControls(inputs) }],
  ];
  const controls = [machine.element, words, settings];
  const drawn = { notation: TURING, keys: ["machine"], runKeys: RUN_KEYS, stepWords };
  const others = { before: [drawingTab(page, drawn)], after: gradingTab(page, grader(inputs)) };
  return tabbed(page, ["machine"], controls, tabs, others);
}

/** @type {Draw} */
async function drawMoves({ machine }, call) {
  return movesTable(await call("Turing.Inspect", { machine: { text: machine } }), [
    ["From", ({ source }) => source],
    ["Read", ({ read }) => read],
    ["To", ({ target }) => target],
    ["Write", ({ write }) => write],
    ["Head", ({ direction }) => direction],
  ]);
}

/** @type {Draw} */
function drawExport({ machine, format }, call) {
  return exportListing(call, "Turing.Export", { machine: { text: machine } }, format);
}
