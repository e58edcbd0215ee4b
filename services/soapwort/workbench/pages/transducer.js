/** Mealy and Moore machines. Their operations belong to the Automata service. */

import { TRANSDUCER } from "../drawing/notations.js";
import { row } from "../ui/dom.js";
import { drawingTab } from "./common/drawing.js";
import { exportControls, exportListing } from "./common/exporting.js";
import { gradingTab } from "./common/grading.js";
import { prose, tabbed } from "./common/layout.js";
import { wordsEditor } from "./common/words.js";
import { drawComparison, grader, startOutputChoice } from "./transducer/comparing.js";
import { drawConversion, drawMinimal } from "./transducer/constructions.js";
import { MACHINE_KEYS, machineOf } from "./transducer/machines.js";
import { drawRun, RUN_KEYS, stepWords } from "./transducer/runs.js";

/** @import {Example, Page} from "../bench/page.js" */
/** @import {Draw} from "../bench/view.js" */
/** @import {Tab} from "./common/layout.js" */

export const summary = "Type, draw or drop a machine, and see what it writes as it reads.";

/** @type {Example[]} */
export const examples = [
  {
    name: "Mealy: spotting 101",
    files: { machine: "automata/detect-101.mealy", other: "automata/detect-101.moore" },
    values: { words: "10101\n1101\n100" },
  },
  {
    name: "Moore: spotting 101",
    files: { machine: "automata/detect-101.moore", other: "automata/detect-101.mealy" },
    values: { words: "10101\n1101\nε" },
  },
  {
    name: "Mealy: adding 1 in binary",
    files: { machine: "automata/increment.mealy" },
    values: { words: "1101\n111\n0", other: "start p\np 0/1, 1/0 q\nq 0/0, 1/1 q" },
  },
];

const SIGNS = "ε→";

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const help = prose(
    "A table, or moves below `start q0`. Mealy: `q0 a/1 q1` reads `a` and writes `1`. " +
      "Moore: `q0 a q1`, with `q0/0` and `q1/1`.",
  );
  const controls = [
    inputs.editor("machine", "Machine", { rows: 8, maxRows: 14, help, symbols: SIGNS }).element,
    row(inputs.toggle("literal", "Read labels as JFLAP does")),
    wordsEditor(inputs),
  ];
  const other = inputs.editor("other", "Another machine", { maxRows: 8, symbols: SIGNS }).element;
  const comparing = {
    keys: ["other", "startOutput"],
    above: [other, row(startOutputChoice(inputs))],
  };
  const first = inputs.field("firstOutput", "A new Moore machine first writes", "", {
    size: 6,
    placeholder: "ε",
  });
  const converting = { keys: ["firstOutput"], above: row(first) };
  /** @type {Tab[]} */
  const tabs = [
    ["run", "Run", (...given) => drawRun(...given, inputs), { keys: RUN_KEYS }],
    ["convert", "Convert", (...given) => drawConversion(...given, inputs), converting],
    ["minimal", "Minimise", (...given) => drawMinimal(...given, inputs)],
    ["compare", "Compare", drawComparison, comparing],
    ["export", "Export", drawExport, { keys: ["format"], above: exportControls(inputs) }],
  ];
  const drawn = { notation: TRANSDUCER, keys: MACHINE_KEYS, request: machineOf };
  const before = [drawingTab(page, { ...drawn, runKeys: RUN_KEYS, stepWords })];
  const after = gradingTab(page, grader(inputs));
  return tabbed(page, MACHINE_KEYS, controls, tabs, { before, after });
}

/** @type {Draw} */
function drawExport(values, call) {
  const request = { machine: machineOf(values.machine, values) };
  return exportListing(call, "Automata.ExportTransducer", request, values.format);
}
