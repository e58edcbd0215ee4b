/** Where files are dropped. Each drop adds to what it holds, and none goes into a link or storage. */

import { button, fill, h, row } from "../../ui/dom.js";
import { acceptDrops, openButton } from "../../ui/files.js";
import { notice } from "../../ui/notices.js";
import { counted } from "../../ui/words.js";
import { Drop, merged } from "./submissions.js";

/** @import {Chosen} from "../../ui/files.js" */
/** @import {Submission} from "./submissions.js" */

export class Tray {
  /** @type {Submission[]} */
  submissions = [];
  /** @type {Submission[][]} What each Clear took away, the latest last. */
  #cleared = [];
  #reading = Promise.resolve();
  #report = h("div", { class: "status", role: "status" });
  #clear = button("Clear", () => this.#clearAll());
  #undo = button("Undo clear", () => this.#restore());
  #onChange;
  #replaces;

  /**
   * @param {() => void} onChange
   * @param {{what?: string, replaces?: boolean}} options With `replaces`, a file takes the place of
   *   an earlier one at its path.
   */
  constructor(onChange, { what = "the class's files", replaces = false } = {}) {
    this.#replaces = replaces;
    this.#onChange = onChange;
    // Drops are read in turn, so that the first of two namesakes keeps the plain name.
    const take = (/** @type {Chosen[]} */ chosen) => {
      this.#reading = this.#reading.then(() => this.#add(chosen));
    };
    const zone = h(
      "div",
      { class: "row drop-zone" },
      `Drop ${what}, a folder or a zip here, or`,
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
    const replaced = new Set(this.#replaces ? drop.submissions.map(({ path }) => path) : []);
    const kept = this.submissions.filter(({ path }) => !replaced.has(path));
    const all = merged(kept, drop.submissions);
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
