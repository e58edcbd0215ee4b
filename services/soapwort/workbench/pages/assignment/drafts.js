/**
 * What a student has typed, kept in the browser. Each text has a key of its own, so a tab or a frame
 * writes only what is typed in it, and an answer outlasts its question.
 */

import { showDialog } from "../../ui/dialog.js";
import { button, h, row } from "../../ui/dom.js";

/** The id of the student's name, which no question may have. */
export const STUDENT = "variant";
// A sheet's name is a file's, so it has no slash. Two servers may share an origin.
const SERVER = `soapwort:answers:${encodeURIComponent(location.pathname)}/`;

/** @type {Map<string, string>} What the storage refused, by key. It lasts as long as the tab. */
const unsaved = new Map();
const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));

addEventListener("storage", announce);
addEventListener("pageshow", announce);
addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});

/** Called after any change, whether in this tab or another. @param {() => void} follow */
export function watchDrafts(follow) {
  changes.addEventListener("change", follow);
}

export function hasUnsaved() {
  return [...unsaved.values()].some(Boolean);
}

/** @param {string} sheet @returns {Map<string, string>} By id. */
export function draftsOf(sheet) {
  const prefix = prefixOf(sheet);
  return new Map(entries(prefix).map(([key, text]) => [key.slice(prefix.length), text]));
}

/** @param {string} sheet @param {string} id @param {string} text */
export function keepDraft(sheet, id, text) {
  write(prefixOf(sheet) + id, text);
  announce();
}

/** @param {string} [sheet] */
export function clearButton(sheet) {
  return button("Clear answers…", () => {
    const clear = (/** @type {string} */ prefix) => () => {
      for (const [key] of entries(prefix)) write(key, "");
      announce();
      dialog.close();
    };
    const warning =
      "This removes your answers and your name from this browser, and cannot be undone.";
    const choices = row(
      sheet && button("Clear this sheet", clear(prefixOf(sheet))),
      button("Clear every sheet", clear(SERVER)),
    );
    const dialog = showDialog(
      "Clear answers",
      null,
      h("div", { class: "stack" }, warning, choices),
    );
  });
}

/** @param {string} sheet */
function prefixOf(sheet) {
  return `${SERVER}${sheet}/`;
}

/** @param {string} prefix */
function entries(prefix) {
  const isWanted = (/** @type {[string, string]} */ [key]) => key.startsWith(prefix);
  try {
    return [...Object.entries(localStorage), ...unsaved].filter(isWanted);
  } catch {
    return [...unsaved].filter(isWanted);
  }
}

/** Unlike `remember`, this leaves the older text if the new does not fit. @param {string} key @param {string} text */
function write(key, text) {
  try {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
