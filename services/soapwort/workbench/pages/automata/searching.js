/** A regex's matches in a text. */

import { card, h } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted, visible } from "../../ui/words.js";

/** @import {Draw} from "../../bench/view.js" */

const MAX_MARKED_CHARS = 20_000;

/** @type {Draw} */
export async function drawSearch({ pattern, text }, call) {
  if (!pattern) return notice("note", "Type a regex, and a text to find it in.");
  const { matches } = await call("Automata.Search", { regex: pattern, text }, { regex: "pattern" });
  if (!matches.length) return notice("note", "The text has no match.");
  return [
    text.length <= MAX_MARKED_CHARS && card("Marked in the text", null, marked(text, matches)),
    table(counted(matches.length, "match", "matches"), matches, [
      ["Line", ({ line }) => line],
      ["Column", ({ column }) => column],
      ["Match", (match) => visible(match.text)],
    ]),
  ];
}

/** @param {string} text @param {Fields[]} matches */
function marked(text, matches) {
  const letters = [...text];
  const parts = matches.map((match, at) => [
    letters.slice(matches[at - 1]?.end ?? 0, match.start).join(""),
    h("mark", {}, match.text),
  ]);
  const rest = letters.slice(matches.at(-1)?.end).join("");
  return h("pre", { class: "scroller matches", tabindex: 0 }, parts, rest);
}
