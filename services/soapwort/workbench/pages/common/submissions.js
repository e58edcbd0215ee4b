/** A class's answers, from dropped files, folders and zips. Every file is accounted for. */

import { canBeSent } from "../../soap/writer.js";
import { textOf } from "../../ui/files.js";
import { entriesOf, unpack } from "../../ui/unzip.js";

/** @import {Chosen} from "../../ui/files.js" */
/** @import {Entry} from "../../ui/unzip.js" */

/**
 * `id` is the `path`, with a number if another file has that path too. A zip is in a path as a
 * folder would be. `trouble` says why there is no text.
 * @typedef {{id: string, path: string, size: number, text: string, trouble: string}} Submission
 */

const MB = 1024 * 1024;
// These bound what one drop unpacks, in all of its zips together.
const MAX_UNPACKED_MB = 250;
const MAX_FILES = 20_000;
const MAX_ZIP_DEPTH = 4;
const MAX_ANSWER_MB = 8;
const HIDDEN = /^(\.|~\$|(__macosx|icon\r|thumbs\.db|desktop\.ini)$)/i;
// A student with one name has a dot for the other, and one who forgets a file's name saves .jff.
const MEANT = /^(?!\._)\..*(_assignsubmission_|jff$|txt$)/;
const NOT_TEXT = /\.(pdf|jpe?g|png|gif|heic|docx?|odt|pptx?|xlsx?|mp4|mov|jar|7z|rar|tar|t?gz)$/i;

/** What one drop holds. */
export class Drop {
  /** @type {Submission[]} */
  submissions = [];
  /** @type {string[]} The paths of the files that a system or a program keeps for itself. */
  hidden = [];
  /** @type {string[]} For each zip that was not opened, why. */
  refusals = [];
  #bytesLeft = MAX_UNPACKED_MB * MB;
  #filesLeft = MAX_FILES;

  /** @param {Chosen[]} chosen */
  async read(chosen) {
    for (const { path, file } of chosen) await this.#take(path, file.size, async () => file, 0);
    return this;
  }

  /** @param {string} written @param {number} size @param {() => Promise<Blob>} open @param {number} depth */
  async #take(written, size, open, depth) {
    const path = written.normalize();
    const name = path.slice(path.lastIndexOf("/") + 1);
    const note = (/** @type {string} */ text, /** @type {string} */ trouble) =>
      this.submissions.push({ id: path, path, size, text, trouble });
    if (isHidden(path)) {
      this.hidden.push(path);
    } else if (isZip(path)) {
      await this.#takeZip(path, open, depth + 1).catch(({ message }) => {
        this.refusals.push(`${path} ${message}.`);
        note("", `${name} ${message}`);
      });
    } else {
      await answerText(name, size, open).then(
        (text) => note(text, ""),
        ({ message }) => note("", message),
      );
    }
  }

  /** @param {string} path @param {() => Promise<Blob>} open @param {number} depth */
  async #takeZip(path, open, depth) {
    if (depth > MAX_ZIP_DEPTH) throw Error(`is a zip within ${MAX_ZIP_DEPTH} others`);
    const zip = await open();
    const entries = (await entriesOf(zip)).filter(({ name }) => !name.endsWith("/"));
    if (!entries.length) throw Error("is empty");
    this.#spend(entries);
    for (const entry of entries) {
      const unpacked = async () => new Blob([await unpack(zip, entry)]);
      await this.#take(`${path}/${entry.name.replace(/^\.?\//, "")}`, entry.size, unpacked, depth);
    }
  }

  /** A zip is held against the limits before any of it is unpacked. @param {Entry[]} entries */
  #spend(entries) {
    const wanted = entries.filter(({ name, size }) => isZip(name) || !whyNotRead(name, size));
    const bytes = wanted.reduce((sum, { size, packedSize }) => sum + Math.max(size, packedSize), 0);
    if (entries.length > this.#filesLeft) {
      throw Error(`takes this drop past ${MAX_FILES.toLocaleString("en")} files`);
    }
    if (bytes > this.#bytesLeft) {
      throw Error(`takes this drop past ${MAX_UNPACKED_MB} MB when unpacked`);
    }
    this.#filesLeft -= entries.length;
    this.#bytesLeft -= bytes;
  }
}

/**
 * Both lists as one, in order of their names. A file that is there already is not added.
 * @param {Submission[]} present @param {Submission[]} added
 */
export function merged(present, added) {
  const all = [...present];
  const byPath = Map.groupBy(present, ({ path }) => path);
  const ids = new Set(present.map(({ id }) => id));
  for (const each of added) {
    const namesakes = byPath.get(each.path) ?? [];
    if (namesakes.some((other) => isSame(each, other))) continue;
    let id = each.path;
    for (let copy = 2; ids.has(id); copy++) id = `${each.path} (${copy})`;
    ids.add(id);
    byPath.set(each.path, [...namesakes, each]);
    all.push({ ...each, id });
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  return all.sort((one, other) => compare(one.id, other.id));
}

/** @param {Submission} one @param {Submission} other */
function isSame(one, other) {
  return one.size === other.size && one.text === other.text && one.trouble === other.trouble;
}

/** @param {string} name @param {number} size @param {() => Promise<Blob>} open */
async function answerText(name, size, open) {
  const reason = whyNotRead(name, size);
  if (reason) throw Error(`${name} ${reason}`);
  const content = await open().catch(({ message }) => {
    throw Error(`${name} ${message}`);
  });
  const text = await textOf(new File([content], name));
  if (!canBeSent(text)) throw Error(`${name} is not a text file`);
  return text;
}

/** @param {string} name @param {number} size */
function whyNotRead(name, size) {
  if (NOT_TEXT.test(name)) return "is not a text file";
  return size > MAX_ANSWER_MB * MB ? `is larger than ${MAX_ANSWER_MB} MB` : "";
}

/** @param {string} path */
function isHidden(path) {
  const parts = path.split("/").filter((part) => part !== "." && part !== "..");
  return parts.some((part) => HIDDEN.test(part) && !MEANT.test(part));
}

/** @param {string} path */
function isZip(path) {
  return /\.zip$/i.test(path);
}
