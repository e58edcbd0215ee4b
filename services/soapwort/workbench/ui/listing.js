/** A text that is shown as it is. */

import { card, h } from "./dom.js";
import { copyButton, downloadButton } from "./files.js";

const SHOWN_CHARS = 30_000;

/** @param {string} title @param {string} text @param {string} name Of its download. @param {Content} [tools] */
export function listing(title, text, name, tools) {
  const hidden = text.length - SHOWN_CHARS;
  const more = `${hidden.toLocaleString("en")} more characters are in the copy and the download.`;
  return card(
    title,
    [tools, copyButton("Copy", () => text), downloadButton("File", name, () => text)],
    h("pre", { class: "scroller", tabindex: 0 }, text.slice(0, SHOWN_CHARS)),
    hidden > 0 && h("p", { class: "help" }, more),
  );
}
