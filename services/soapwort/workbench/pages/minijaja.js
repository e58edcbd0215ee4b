/** A MiniJaJa program beside its JajaCode, run as it is typed, and stepped through both ways. */

import { isFrameView } from "../bench/framing.js";
import { h, row } from "../ui/dom.js";
import { Breakpoints } from "./minijaja/breakpoints.js";
import { callsTab } from "./minijaja/calls.js";
import { controls } from "./minijaja/controls.js";
import { gradingTab } from "./minijaja/grading.js";
import { Panes } from "./minijaja/panes.js";
import { checkTab, treeTab } from "./minijaja/reading.js";
import { Session } from "./minijaja/session.js";

/** @import {Page} from "../bench/page.js" */

export { examples } from "./minijaja/examples.js";

export const summary = "It runs as you type. Step through it, forwards or backwards.";

const ENGINES = { tree: "Source", jajacode: "JajaCode" };

const SAMPLE = "class C { main { writeln(6 * 7); } }";

/** @type {Samples} */
export const samples = {
  all: {
    source: SAMPLE,
    submissions: [{ id: "first", source: SAMPLE }],
    expected: { output: "42\n" },
  },
  RunJajaCode: { code: "init\npush(42)\nwriteln\njcstop" },
  GradeCalls: {
    submissions: [{ id: "first", source: "class C { int f(int n) { return 6 * n; }; main { } }" }],
    calls: [{ call: "f(7)", result: "42" }],
  },
  CheckCompiler: {
    compilations: [{ id: "first", source: SAMPLE, code: "init\npush(13)\nwriteln\njcstop" }],
  },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const panes = new Panes(page);
  const breakpoints = new Breakpoints(page);
  const session = new Session(page, panes, breakpoints);
  panes.source.element.append(breakpoints.view);
  const engine = inputs.choice("engine", "Step by", ENGINES);
  // Each engine numbers its own steps.
  engine.addEventListener("change", () => inputs.set({ step: inputs.values.step && "0" }));
  const options = row(engine, inputs.toggle("omega", "Read ω as 0"));
  /** @type {[string, string, Content][]} */
  const tabs = [
    ["run", "Run and debug", session.view],
    ["check", "Check", checkTab(page, panes.source)],
    ["tree", "Syntax tree", treeTab(page)],
    ["calls", "Test methods", callsTab(page, panes.source)],
  ];
  if (!isFrameView) tabs.push(["grade", "Grade a class", gradingTab(page)]);
  return h(
    "div",
    { class: "desk" },
    controls(session, panes.source.area, options),
    panes.source.element,
    h("div", { class: "outcome" }, inputs.tabs(tabs)),
    panes.view,
  );
}
