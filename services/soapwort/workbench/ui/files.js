/** Taking files in, and giving files and text out. */

import { button, h } from "./dom.js";

const LARGEST_BYTES = 8 * 1024 * 1024;
const DECLARATION_BYTES = 200;
// .NET declares UTF-16 for a string, and then saves that string as UTF-8.
const XML_ENCODING = /^<\?xml\s[^>]*encoding\s*=\s*["'](?!utf-16)([\w.:-]+)/i;

/** @param {string} label @param {string} name @param {() => string} text */
export function downloadButton(label, name, text) {
  return button(`↓ ${label}`, () => save(name, text()), `Download ${label}`);
}

/** @param {string} name @param {string} text */
export function save(name, text) {
  saveAs(name.toLowerCase().replace(/[^\p{L}\d.]+/gu, "-"), text);
}

/** Under exactly that name. @param {string} name @param {BlobPart} content */
export function saveAs(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} label @param {() => string} text */
export function copyButton(label, text) {
  const made = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      // Browsers keep that interface from a plain-HTTP page, which a classroom's server often is.
      copyBySelecting(text(), made);
    }
    made.textContent = "Copied";
    setTimeout(() => made.replaceChildren(label), 1500);
  });
  made.ariaLive = "polite";
  return made;
}

/** @param {string} text @param {HTMLElement} beside */
function copyBySelecting(text, beside) {
  const area = h("textarea", {}, text);
  beside.after(area);
  area.select();
  document.execCommand("copy");
  area.remove();
  beside.focus();
}

/** @param {File} file Rejects with a message that names the cause. */
export async function textOf(file) {
  if (file.size > LARGEST_BYTES) throw Error(`${file.name} is larger than 8 MB.`);
  const declared = XML_ENCODING.exec(await file.slice(0, DECLARATION_BYTES).text());
  const text = await decode(file, declared?.[1] ?? "utf-8");
  if (text.includes("\0")) {
    const cause = "is binary, or UTF-16 without its byte-order mark";
    throw Error(`${file.name} ${cause}: save it as UTF-8 text`);
  }
  return text;
}

/**
 * As in the command, a byte-order mark outranks `encoding`, and a bad byte becomes U+FFFD.
 * @param {File} file @param {string} encoding @returns {Promise<string>}
 */
function decode(file, encoding) {
  return new Promise((give, fail) => {
    const reader = new FileReader();
    reader.onload = () => give(String(reader.result));
    reader.onerror = () => fail(Error(`cannot read ${file.name}: ${reader.error?.message}`));
    reader.readAsText(file, encoding);
  });
}

/** @typedef {{path: string, file: File}} Chosen */

/**
 * @param {string} label @param {(chosen: Chosen[]) => unknown} take
 * @param {{multiple?: boolean, webkitdirectory?: boolean}} kind
 */
export function openButton(label, take, kind = {}) {
  const picker = h("input", { type: "file", hidden: true, "aria-label": label, ...kind });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length)
      take(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
  });
  return [button(label, () => picker.click()), picker];
}

/** A folder gives all the files in it. @param {HTMLElement} target @param {(chosen: Chosen[]) => unknown} take */
export function acceptDrops(target, take) {
  target.addEventListener("dragover", (event) => {
    target.classList.toggle("dropping", event.dataTransfer?.types.includes("Files"));
  });
  target.addEventListener("dragleave", () => target.classList.remove("dropping"));
  target.addEventListener("drop", async (event) => {
    target.classList.remove("dropping");
    const items = [...(event.dataTransfer?.items ?? [])].filter((each) => each.kind === "file");
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesIn(entry) : file ? [{ path: file.name, file }] : [];
    });
    const chosen = (await Promise.all(found)).flat();
    if (chosen.length) take(chosen);
  });
}

/** @param {FileSystemEntry} entry @returns {Promise<Chosen[]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((give, fail) => leaf.file(give, fail));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} A reader gives a folder's entries a batch at a time. */
    const batch = await new Promise((give, fail) => reader.readEntries(give, fail));
    if (!batch.length) return (await Promise.all(found)).flat();
    found.push(...batch.map(filesIn));
  }
}
