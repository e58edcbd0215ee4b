/** Files that were dropped or chosen. They are kept out of the page's link and storage. */

import { canBeSent } from "../../soap/writer.js";
import { button, h } from "../../ui/dom.js";
import { acceptDrops, openButton, textOf } from "../../ui/files.js";

/** @import {Chosen} from "../../ui/files.js" */

/** `trouble` says why a file has no text. @typedef {{path: string, text: string, trouble?: string}} Text */

const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;

export class FileSet {
  /** @type {Text[]} In order of their paths. */
  all = [];
  #remove = button("Remove the files", () => this.#keep([]));
  #onChange;

  /** @param {string} invitation @param {() => void} onChange */
  constructor(invitation, onChange) {
    this.#onChange = onChange;
    const take = (/** @type {Chosen[]} */ chosen) => this.#add(chosen);
    this.#remove.hidden = true;
    this.element = h(
      "div",
      { class: "row drop-zone" },
      invitation,
      openButton("Choose files", take, { multiple: true }),
      openButton("Choose a folder", take, { webkitdirectory: true }),
      this.#remove,
    );
    acceptDrops(this.element, take);
  }

  /** A file takes the place of an earlier one at its path. @param {Chosen[]} chosen */
  async #add(chosen) {
    const added = await Promise.all(chosen.filter(({ path }) => !HIDDEN.test(path)).map(read));
    const byPath = new Map([...this.all, ...added].map((each) => [each.path, each]));
    this.#keep([...byPath.values()]);
  }

  /** @param {Text[]} files */
  #keep(files) {
    this.all = files.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
    this.#remove.hidden = !files.length;
    this.#onChange();
  }
}

/** @param {Chosen} chosen @returns {Promise<Text>} */
async function read({ path, file }) {
  try {
    const text = await textOf(file);
    if (canBeSent(text)) return { path, text };
    return { path, text: "", trouble: `${file.name} is not a text file.` };
  } catch (error) {
    return { path, text: "", trouble: /** @type {Error} */ (error).message };
  }
}
