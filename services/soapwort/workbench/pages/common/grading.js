/** The tab "Grade a class". Students' files are kept out of the page's link and storage. */

import { isFrameView } from "../../bench/framing.js";
import { button, fill, h, row } from "../../ui/dom.js";
import { acceptDrops, openButton } from "../../ui/files.js";
import { notice } from "../../ui/notices.js";
import { counted } from "../../ui/words.js";
import { gradeAll, gradeTable } from "./grades.js";
import { Drop, merged } from "./submissions.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */
/** @import {Chosen} from "../../ui/files.js" */
/** @import {Answer} from "./grades.js" */
/** @import {Submission} from "./submissions.js" */

/**
 * @typedef {object} Grader
 * @property {string[]} keys The inputs that the grades follow.
 * @property {Content} controls
 * @property {(answers: Answer[], values: Values, call: Call) => Promise<Fields>} grade
 * @property {(counterexample: Fields) => string} mistake
 * @property {(reply: Fields) => string} [tried] What "correct" rests on, where it is not a proof.
 */

/**
 * A list of the one tab, or of none in a course's page.
 * @param {Page} page @param {Grader} grader @returns {[name: string, title: string, content: Content][]}
 */
export function gradingTab(page, { keys, controls, grade, mistake, tried }) {
  if (isFrameView) return [];
  const tray = new Tray(() => view.redraw());
  const view = page.view(keys, async (values, call) => {
    const { submissions } = tray;
    if (!submissions.length) return notice("note", "Each file is compared with this page's input.");
    const { rows, reply } = await gradeAll(submissions, (answers) => grade(answers, values, call));
    return gradeTable(rows, mistake, tried?.(reply) ?? "");
  });
  return [["grade", "Grade a class", [tray.element, controls, view]]];
}

/** Where files are dropped. Each drop adds to what it holds. */
class Tray {
  /** @type {Submission[]} */
  submissions = [];
  /** @type {Submission[][]} What each Clear took away, the latest last. */
  #cleared = [];
  #reading = Promise.resolve();
  #report = h("div", { class: "status", role: "status" });
  #clear = button("Clear", () => this.#clearAll());
  #undo = button("Undo clear", () => this.#restore());
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    // Drops are read in turn, so that the first of two namesakes keeps the plain name.
    const take = (/** @type {Chosen[]} */ chosen) => {
      this.#reading = this.#reading.then(() => this.#add(chosen));
    };
    const zone = h(
      "div",
      { class: "row drop-zone" },
      "Drop the class's files, folder or zip here, or",
      openButton("Choose files", take, { multiple: true }),
      openButton("Choose a folder", take, { webkitdirectory: true }),
      row(this.#clear, this.#undo),
    );
    acceptDrops(zone, take);
    this.#clear.hidden = this.#undo.hidden = true;
    this.element = h("div", { class: "stack tray" }, zone, this.#report);
  }

  /** @param {Chosen[]} chosen */
  async #add(chosen) {
    fill(this.#report, "Reading the files…");
    const drop = await new Drop().read(chosen);
    const before = new Set(this.submissions);
    const all = merged(this.submissions, drop.submissions);
    const added = all.filter((each) => !before.has(each));
    this.#set(all, dropReport(drop, added));
  }

  #clearAll() {
    this.#cleared.push(this.submissions);
    this.#set([], `Cleared ${counted(this.submissions.length, "file")}.`);
    this.#undo.focus();
  }

  #restore() {
    const back = this.#cleared.pop() ?? [];
    this.#set(merged(back, this.submissions), `Brought back ${counted(back.length, "file")}.`);
    this.#clear.focus();
  }

  /** @param {Submission[]} submissions @param {Content} report */
  #set(submissions, report) {
    this.submissions = submissions;
    this.#clear.hidden = !submissions.length;
    this.#undo.hidden = !this.#cleared.length;
    fill(this.#report, report);
    this.#onChange();
  }
}

/** @param {Drop} drop @param {Submission[]} added */
function dropReport({ submissions, hidden, refusals }, added) {
  const repeated = submissions.length - added.length;
  const renamed = added.filter(({ id, path }) => id !== path).map(({ id }) => id);
  const list = (/** @type {string} */ summary, /** @type {string[]} */ paths) =>
    paths.length > 0 &&
    h("details", {}, h("summary", {}, summary), h("pre", { class: "scroller" }, paths.join("\n")));
  return [
    refusals.map((refusal) => notice("error", refusal)),
    h(
      "p",
      {},
      `Added ${counted(added.length, "file")}.`,
      repeated > 0 && ` ${counted(repeated, "file was", "files were")} there already.`,
    ),
    list(`Numbered ${counted(renamed.length, "file")} whose name was taken`, renamed),
    list(`Left out ${counted(hidden.length, "hidden file")}`, hidden),
  ];
}
