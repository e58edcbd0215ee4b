/** Regexes, finite automata and regular grammars. */

import { FINITE } from "../drawing/notations.js";
import { code, h, row } from "../ui/dom.js";
import { counted, visible } from "../ui/words.js";
import { drawCombination, isBinary, OPERATIONS } from "./automata/combining.js";
import { drawDfa, drawGrammar, drawMinimal, drawNfa, drawRegex } from "./automata/constructions.js";
import { grader } from "./automata/grading.js";
import { FORMS, LANGUAGE_KEYS, languageOf } from "./automata/machines.js";
import { drawProperties } from "./automata/properties.js";
import { drawSearch } from "./automata/searching.js";
import { drawComparison, drawWords, RUN_KEYS, stepWords } from "./automata/words.js";
import { belongTo } from "./common/belonging.js";
import { drawingTab } from "./common/drawing.js";
import { exportControls, exportListing } from "./common/exporting.js";
import { gradingTab } from "./common/grading.js";
import { prose } from "./common/layout.js";
import { wordsEditor } from "./common/words.js";

/** @import {Inputs} from "../bench/inputs.js" */
/** @import {Example, Page} from "../bench/page.js" */
/** @import {Draw} from "../bench/view.js" */

export const summary = "Type a regex or draw a machine, and step through it.";

/** @type {Example[]} */
export const examples = [
  {
    name: "Words that end in abb",
    values: {
      language: "(a|b)*abb",
      words: "babb\nabab\nε",
      other: "(a|b)*bb",
      pattern: "(a|b)*abb",
      text: "The abbot's cabbage, and a baobab.",
    },
  },
  {
    name: "A number, with classes",
    values: {
      language: "-?[0-9]+(\\.[0-9]+)?",
      words: "-3.14\n3.\n42",
      other: "-?\\d*\\.?\\d+",
      pattern: "-?[0-9]+(\\.[0-9]+)?",
      text: "It fell from 3.5 to -12 in version 2.0.1.",
    },
  },
  {
    name: "Third letter from the end",
    values: { language: "(a|b)*a(a|b){2}", words: "babb\nabbb", other: "[ab]*a[ab][ab]" },
  },
  {
    name: "A table: multiples of three",
    files: { language: "automata/multiples-of-three.fa" },
    values: { words: "110\n111\n1001", other: "(0|1(01*0)*1)*" },
  },
  {
    name: "A JFLAP file: an even number of a's",
    files: { language: "automata/even-as.jff" },
    values: { words: "abab\nab\nε", other: "(b*ab*a)*" },
  },
  {
    name: "A regular grammar",
    files: { language: "automata/ends-in-abb.rg" },
    values: { words: "babb\nabab", other: "S -> Aabb\nA -> Aa | Ab | ε" },
  },
];

const SYNTAXES = {
  "": "Tell from the regex",
  textbook: "Textbook: a + b is a or b",
  practical: "Practical: a|b, [0-9]+",
  course: "Course: blanks are ignored",
  jflap: "JFLAP: a+b, and ! for ε",
};

const SIGNS = "ε∅→";

const SAMPLE = { regex: "(a|b)*abb" };
const MACHINE = { text: "start p\np a/0 p\np b/1 q\nq a/1, b/0 q" };
const OTHER_MACHINE = { text: "start p\np a/0, b/1 p" };

/** @type {Samples} */
export const samples = {
  all: {
    language: SAMPLE,
    left: SAMPLE,
    reference: SAMPLE,
    right: { regex: "(a|b)*bb" },
    submissions: [{ id: "first", language: { regex: "[ab]*abb" } }],
    regex: "ab+",
    text: "cabbage",
    words: ["babb", "ab"],
    alphabet: "ab",
    length: 5,
    machine: MACHINE,
  },
  CompareTransducers: { left: MACHINE, right: OTHER_MACHINE },
  GradeTransducers: { reference: MACHINE, submissions: [{ id: "first", machine: OTHER_MACHINE }] },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const view = (/** @type {Draw} */ draw, /** @type {string[]} */ ...keys) =>
    page.view([...LANGUAGE_KEYS, ...keys], draw);
  const deadState = () => row(inputs.toggle("complete", "Show the dead state"));
  const help = prose(
    "A regex, a JFLAP file, a regular grammar such as `S -> aS | b`, " +
      "or moves such as `q0 a q1` below `start q0`.",
  );
  const language = inputs.editor("language", "Regex or automaton", {
    rows: 2,
    maxRows: 14,
    help,
    symbols: SIGNS,
  });
  const settings = row(
    inputs.choice("syntax", "Syntax", SYNTAXES),
    inputs.field("alphabet", "Alphabet Σ", "", { size: 8, placeholder: "as used" }),
    inputs.toggle("literal", "Read labels as JFLAP does"),
  );
  const linearity = row(
    inputs.choice("linear", "Form", { right: "Right-linear", left: "Left-linear" }),
  );
  belongTo(inputs, "language", { results: ["order"] });
  const order = row(
    inputs.field("order", "Remove first", "", { placeholder: "states, with commas" }),
  );
  const numbers = row(
    inputs.field("count", "Words to list", "20", { type: "number", min: 0 }),
    inputs.field("length", "Count those of length", "10", { type: "number", min: 0 }),
  );
  const exporting = exportControls(inputs, inputs.choice("form", "Automaton", FORMS));
  const { forComparing, forCombining, placeEditor } = secondLanguage(inputs);
  const words = wordsEditor(inputs);
  const drawn = { notation: FINITE, keys: LANGUAGE_KEYS, request: languageOf };
  /** @type {[string, string, Content][]} */
  const tabs = [
    drawingTab(page, { ...drawn, runKeys: RUN_KEYS, stepWords }),
    ["nfa", "NFA", view(drawNfa)],
    ["dfa", "DFA", [deadState(), view(drawDfa, "complete")]],
    ["minimal", "Minimal DFA", [deadState(), view(drawMinimal, "complete")]],
    ["words", "Test words", page.view(RUN_KEYS, (...given) => drawWords(...given, inputs))],
    ["properties", "Properties", [numbers, view(drawProperties, "count", "length")]],
    ["compare", "Compare", [forComparing, view(drawComparison, "other")]],
    [
      "combine",
      "Combine",
      [forCombining, view((...given) => drawCombination(...given, inputs), "other", "operation")],
    ],
    ["regex", "To a regex", [order, view(drawRegex, "order")]],
    ["grammar", "To a grammar", [linearity, view(drawGrammar, "linear")]],
    ["search", "Search", [searchControls(inputs), page.view(["pattern", "text"], drawSearch)]],
    ["export", "Export", [exporting, view(drawExport, "form", "format")]],
    ...gradingTab(page, grader(inputs)),
  ];
  const results = inputs.tabs(tabs, "nfa");
  for (const key of ["tab", "operation"]) inputs.watch(key, placeEditor);
  return page.layout([language.element, settings, view(drawFacts), words], results);
}

/** Two tabs share its editor, which goes to the one that is shown. @param {Inputs} inputs */
function secondLanguage(inputs) {
  const { element } = inputs.editor("other", "Another regex or automaton", {
    rows: 2,
    maxRows: 10,
    symbols: SIGNS,
  });
  const operation = row(inputs.choice("operation", "Make the", OPERATIONS));
  const [forComparing, forCombining] = [h("div"), h("div", { class: "stack" }, operation)];
  function placeEditor() {
    const { tab, operation } = inputs.values;
    const holder = tab === "combine" && isBinary(operation) ? forCombining : forComparing;
    if (element.parentNode !== holder) holder.append(element);
  }
  return { forComparing, forCombining, placeEditor };
}

/** @param {Inputs} inputs */
function searchControls(inputs) {
  const help = "It is written as in programming languages, and ^ and $ are the ends of a line.";
  return [
    inputs.editor("pattern", "Regex to look for", { rows: 1, maxRows: 4, help }).element,
    inputs.editor("text", "Text to search", { maxRows: 8 }).element,
  ];
}

/** @type {Draw} */
function drawExport(values, call) {
  const request = { language: languageOf(values.language, values), form: values.form };
  return exportListing(call, "Automata.Export", request, values.format);
}

/** @type {Draw} */
async function drawFacts(values, call) {
  const language = languageOf(values.language, values);
  const { words, complete } = await call("Automata.ListWords", { language, count: 8 });
  if (!words.length) return h("p", {}, "The language is empty.");
  const shown = words.map((/** @type {Fields} */ { text }, /** @type {number} */ at) => [
    at > 0 && ", ",
    code(visible(text.length > 60 ? `${text.slice(0, 60)}…` : text)),
  ]);
  const lead = complete ? `It has ${counted(words.length, "word")}: ` : "Its first words: ";
  return h("p", {}, lead, shown, !complete && ", …");
}
