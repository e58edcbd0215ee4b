/** A link that takes a text to the page that reads its kind. */

import { h } from "../ui/dom.js";
import { isFrameView, workbenchAddress } from "./framing.js";
import { writeLink } from "./links.js";

/** @type {Record<string, {title: string, key: string, jflapTypes: string[]}>} */
const PAGES = {
  automata: { title: "Automata", key: "language", jflapTypes: ["fa", "re"] },
  parser: { title: "Parser", key: "grammar", jflapTypes: ["grammar"] },
  pushdown: { title: "Pushdown", key: "machine", jflapTypes: ["pda"] },
  turing: { title: "Turing", key: "machine", jflapTypes: ["turing", "turingbb"] },
  transducer: { title: "Mealy and Moore", key: "machine", jflapTypes: ["mealy", "moore"] },
};

/** None if the diagnostic points to no page. @param {Diagnostic} diagnostic @param {string} text */
export function linksElsewhere({ code, page }, text) {
  const name = code === "jflap-type" ? pageForJflap(text) : page;
  if (!name) return [];
  const { title, key } = PAGES[name];
  const href = workbenchAddress(writeLink(name, { [key]: text }));
  return [h("a", { href, target: isFrameView && "_blank" }, `Open it on the page “${title}”`)];
}

/** @param {string} text */
function pageForJflap(text) {
  const type = /<type>\s*(\w+)/.exec(text)?.[1] ?? "";
  return Object.keys(PAGES).find((name) => PAGES[name].jflapTypes.includes(type));
}
