/** Random programs to download, and a verdict on each listing that comes back. */

import { keepForBack } from "../../bench/framing.js";
import { Refusal } from "../../soap/failures.js";
import { button, h, row } from "../../ui/dom.js";
import { saveAs } from "../../ui/files.js";
import { notice, verdict } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";
import { zip } from "../../ui/zip.js";
import { gradeAll } from "../common/batches.js";
import { prose } from "../common/layout.js";
import { Tray } from "../common/tray.js";
import { isOpen, outcomeBadge } from "./outcomes.js";
import { LISTING, PROGRAM, pair } from "./pairing.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Text} from "./pairing.js" */

/** @typedef {{program: Text, listing?: Text | null, grade?: Fields}} Test */

const KEYS = ["count", "size", "seed", "classic", "errors", "omega"];
const LARGEST_NUMBER = 2_000_000_000;
const MAX_NAMED = 5;
const IN_DOUBT = "Several files have its name: give each listing the path of its program.";

/** @param {Page} page */
export function manyTab(page) {
  const { inputs } = page;
  /** @type {WeakMap<Text, string>} The size is not in a program's name, and changes its text. */
  const sizeAtDrop = new WeakMap();
  const dropped = () => {
    for (const file of files.submissions)
      if (!sizeAtDrop.has(file)) sizeAtDrop.set(file, inputs.values.size);
    view.redraw();
  };
  const files = new Tray(dropped, { what: "the listings", replaces: true });
  const open = (/** @type {Test} */ { program, listing }) => {
    keepForBack();
    inputs.set({ source: program.text, code: listing?.text ?? "", tab: "one" });
    inputs.editors.get("code")?.area.focus();
  };
  const controls = steps(page, files);
  const view = page.view(KEYS, async (values, call) => {
    const own = files.submissions.filter(({ path }) => PROGRAM.test(path));
    const programs = own.length ? own : await generate(values, call);
    const listings = files.submissions.filter(({ path }) => LISTING.test(path));
    const current = listings.filter((each) => own.length || sizeAtDrop.get(each) === values.size);
    const paired = pair(programs, current);
    /** @type {Test[]} */
    const tests = programs.map((program) => ({ program, listing: paired.get(program) }));
    if (paired.size) await judge(tests, Boolean(values.omega), call);
    /** @type {Set<Text | null>} */
    const used = new Set([...own, ...paired.values()]);
    const unused = files.submissions.filter((each) => !used.has(each));
    return [
      own.length > 0 && notice("note", "The programs are those that you gave, not random ones."),
      current.length < listings.length &&
        notice("warning", "Some listings were given for another size, and so for other programs."),
      unused.length > 0 && notice("warning", `Not the listing of any program: ${named(unused)}.`),
      paired.size > 0 && summary(tests),
      drawTests(tests, paired.size > 0, open),
    ];
  });
  return page.layout(controls, view);
}

/** @param {Page} page @param {Tray} files */
function steps({ inputs }, files) {
  const number = (/** @type {number} */ min) => ({ type: "number", min });
  const help = (/** @type {string} */ text) => h("p", { class: "help" }, prose(text));
  return [
    h("h2", {}, "1. Download programs"),
    row(
      inputs.field("count", "Programs", "10", number(1)),
      inputs.field("size", "Size", "8", number(1)),
      inputs.field("seed", "Seed", "1", number(0)),
    ),
    inputs.toggle("classic", "Keep to the classic language"),
    inputs.toggle("errors", "Allow run-time errors"),
    help("They are random and valid. The same settings always give the same programs."),
    h("h2", {}, "2. Run your compiler"),
    help(
      "Save the JajaCode of each `x.mjj` as `x.jjc`. A program with no listing counts as refused.",
    ),
    h("h2", {}, "3. Bring the listings"),
    files.element,
    help("To test programs of your own, wrong ones too, drop their `.mjj` files as well."),
  ];
}

/** @param {Values} values @param {Call} call @returns {Promise<Text[]>} */
async function generate({ count, size, seed, classic, errors }, call) {
  checkNumber("Programs", count, 1);
  checkNumber("Size", size, 1);
  checkNumber("Seed", seed, 0);
  const request = { count, size, seed, classic: Boolean(classic), runtimeErrors: Boolean(errors) };
  const { programs } = await call("MiniJaJa.GeneratePrograms", request);
  return programs.map((/** @type {Fields} */ { id, source }) => ({ path: id, text: source }));
}

/** @param {string} label @param {string} text @param {number} least */
function checkNumber(label, text, least) {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= LARGEST_NUMBER) return;
  const largest = LARGEST_NUMBER.toLocaleString("en");
  throw new Refusal(`${label} must be a whole number from ${least} to ${largest}.`);
}

/** Gives each test its grade. @param {Test[]} tests @param {boolean} omegaAsZero @param {Call} call */
async function judge(tests, omegaAsZero, call) {
  for (const test of tests) {
    const { program, listing } = test;
    const trouble = listing === null ? IN_DOUBT : program.trouble || listing?.trouble;
    if (trouble) test.grade = { remark: trouble };
  }
  const ready = tests.filter(({ grade }) => !grade);
  const grades = await gradeAll(ready, (batch) => {
    const compilations = batch.map(({ program, listing }) => ({
      id: program.path,
      source: program.text,
      code: listing?.text,
    }));
    return call("MiniJaJa.CheckCompiler", { compilations, omegaAsZero });
  });
  for (const [at, test] of ready.entries()) test.grade = grades[at];
}

/** @param {Test[]} tests */
function summary(tests) {
  const grades = tests.map(({ grade }) => grade ?? {});
  const passed = grades.filter((grade) => grade.verdict === "correct").length;
  const open = grades.filter(isOpen).length;
  const text = `Your compiler passes ${passed} of ${counted(tests.length, "program")}.`;
  if (!open) return verdict(passed === tests.length, text);
  const kind = passed + open === tests.length ? "warning" : "no";
  return notice(kind, text, ` ${open} could not be decided.`);
}

/** @param {Test[]} tests @param {boolean} isJudged @param {(test: Test) => void} open */
function drawTests(tests, isJudged, open) {
  const download = () => {
    saveAs("programs.zip", zip(tests.map(({ program }) => [program.path, program.text])));
  };
  const tools = button("↓ Programs (zip)", download, "Download the programs");
  tools.classList.toggle("primary", !isJudged);
  return table(
    "Tests",
    tests,
    [
      ["Program", (test) => button(test.program.path, () => open(test))],
      ["Outcome", ({ grade }) => (grade ? outcomeBadge(grade) : "no listing yet")],
      ["Remarks", ({ grade }) => grade?.remark],
    ],
    { tools },
  );
}

/** @param {Text[]} files */
function named(files) {
  const names = files.slice(0, MAX_NAMED).map(({ path }) => path);
  return files.length > MAX_NAMED ? `${names.join(", ")}, …` : names.join(", ");
}
