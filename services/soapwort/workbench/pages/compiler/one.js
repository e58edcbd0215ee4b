/** One program and its listing, with the first place at which their runs part. */

import { writeLink } from "../../bench/links.js";
import { Refusal } from "../../soap/failures.js";
import { button, h, row } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { visible } from "../../ui/words.js";
import { describeDifference } from "../minijaja/differences.js";
import { colour, colourListing } from "../minijaja/syntax.js";
import { isOpen, outcomeSentence } from "./outcomes.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Editor} from "../../ui/editor.js" */

const SIZE = { rows: 12, maxRows: 20 };

/** @param {Page} page */
export function oneTab(page) {
  const { inputs } = page;
  const program = inputs.editor("source", "Program", { ...SIZE, program: true, highlight: colour });
  const listing = inputs.editor("code", "Your compiler's listing", {
    ...SIZE,
    highlight: colourListing,
    help: "Paste its JajaCode. Leave this empty if it refused the program.",
  });
  const light = (/** @type {Fields | null} */ parting) => {
    showEffect(program, parting?.program);
    showEffect(listing, parting?.listing);
  };
  inputs.watch("source", () => light(null));
  inputs.watch("code", () => light(null));
  const view = page.view(["source", "code", "omega"], async ({ source, code, omega }, call) => {
    light(null);
    if (!source.trim()) throw new Refusal("Type a program, or open one from Many programs.");
    const request = { compilations: [{ id: "1", source, code }], omegaAsZero: Boolean(omega) };
    const [grade] = (await call("MiniJaJa.CheckCompiler", request, {}, faultsOf)).grades;
    light(grade.parting);
    return [
      drawVerdict(grade),
      grade.parting && drawParting(grade.parting, program, listing),
      row(debuggerLink("the program", source, omega), debuggerLink("the listing", code, omega)),
    ];
  });
  return h("div", { class: "pair-of-texts" }, program.element, listing.element, view);
}

/** A program that is rightly refused has errors on purpose. @param {Fields} reply */
function faultsOf({ grades: [grade] }) {
  return grade.verdict === "correct" ? [] : grade.diagnostics;
}

/** @param {Editor} editor @param {Fields | null | undefined} effect */
function showEffect(editor, effect) {
  editor.flag("current", effect ? [effect.line] : []);
  if (effect && document.activeElement !== editor.area) editor.scrollTo(effect.line);
}

/** @param {Fields} grade */
function drawVerdict(grade) {
  const passes = grade.verdict === "correct" ? "yes" : "no";
  // The remark repeats the parting, and alone tells of a run-time error.
  const isTold = grade.difference && !grade.diagnostics.length;
  const reason = isTold ? describeDifference(grade.difference) : grade.remark;
  const hint = reason && h("div", { class: "hint" }, reason);
  return notice(isOpen(grade) ? "warning" : passes, outcomeSentence(grade), hint);
}

/** @param {Fields} parting @param {Editor} program @param {Editor} listing */
function drawParting(parting, program, listing) {
  const sides = [
    { title: "Program", effect: parting.program, editor: program },
    { title: "Listing", effect: parting.listing, editor: listing },
  ];
  return table("Where the runs first part", sides, [
    ["In", ({ title }) => title],
    [
      "At",
      ({ effect, editor }) =>
        effect && button(`line ${effect.line}`, () => editor.select({ line: effect.line })),
    ],
    ["It", ({ effect }) => describeEffect(effect)],
  ]);
}

/** @param {Fields | null} effect */
function describeEffect(effect) {
  if (!effect) return "does no such thing";
  return effect.name ? `sets ${effect.name} to ${effect.value}` : `writes ${visible(effect.value)}`;
}

/** In a tab of its own, so that both can be open. @param {string} what @param {string} source @param {string} omega */
function debuggerLink(what, source, omega) {
  const href = writeLink("minijaja", { source, omega, step: "0" });
  return source.trim() && h("a", { href, target: "_blank" }, `Debug ${what}`);
}
