/** Replaying a game's moves on a text that has been edited since they were made. */

import { Refusal } from "../../soap/failures.js";
import { button } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { counted } from "../../ui/words.js";

/** @import {Moves} from "./moves.js" */

/**
 * Plays the lists as far as they apply: each is cut before the first item that the server does not know.
 * The rest stays in the page's inputs, since a name that is being retyped is unknown only for a moment.
 * @template {Record<string, unknown[]>} Lists
 * @param {Lists} lists By their fields in the request.
 * @param {(lists: Lists) => Promise<Fields>} play
 * @returns {Promise<{result: Fields, played: Lists}>}
 */
export async function playWhatApplies(lists, play) {
  let shorter;
  try {
    const result = await play(lists);
    shorter = cut(lists, result.diagnostics);
    if (!shorter) return { result, played: lists };
  } catch (error) {
    shorter = error instanceof Refusal && cut(lists, error.diagnostics);
    if (!shorter) throw error;
  }
  return playWhatApplies(shorter, play);
}

/**
 * Null unless a diagnostic is about an item, as one with the input `events[3]` is.
 * @template {Record<string, unknown[]>} Lists
 * @param {Lists} lists @param {Diagnostic[]} diagnostics @returns {Lists | null}
 */
function cut(lists, diagnostics) {
  for (const { input } of diagnostics) {
    const [, field, number] = /^(\w+)\[(\d+)\]$/.exec(input ?? "") ?? [];
    if (Number(number) <= lists[field]?.length) {
      return { ...lists, [field]: lists[field].slice(0, Number(number) - 1) };
    }
  }
  return null;
}

/** @param {Moves} moves @param {string[]} played @param {string} noun */
export function unplayedNotice(moves, played, noun) {
  const count = moves.all.length - played.length;
  if (count <= 0) return null;
  const text = `The run stops ${counted(count, noun)} early. Mend the text, or go on from here.`;
  return notice(
    "note",
    text,
    button("Drop the rest", () => moves.set(played)),
  );
}
