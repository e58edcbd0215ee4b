/** A sentence with two trees. */

import { code, columns, h } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { counted } from "../../ui/words.js";
import { grammarOf } from "./grammars.js";
import { derivationTable, treePicture } from "./trees.js";

/** @import {Draw} from "../../bench/view.js" */

/** @type {Draw} */
export async function drawAmbiguity(values, call) {
  const { found, provedUnambiguous, sentence, searchedLength, derivations } = await call(
    "Parser.FindAmbiguity",
    { grammar: grammarOf(values) },
  );
  if (provedUnambiguous)
    return verdict(true, "It is unambiguous: its LR(1) table has no conflict.");
  if (!found && searchedLength === null) return notice("note", "The search ran out of work.");
  if (!found) {
    const length = counted(searchedLength, "symbol");
    return notice("note", `No sentence of up to ${length} is ambiguous. A longer one may be.`);
  }
  const forms = derivations.map((/** @type {Fields} */ { forms }, /** @type {number} */ at) =>
    derivationTable(`Leftmost derivation ${at + 1}`, forms),
  );
  return [
    verdict(false, "It is ambiguous: ", code(sentence || "ε"), " has two trees."),
    twoTrees(derivations),
    columns(forms),
  ];
}

/** @param {Fields[]} derivations @param {number} [position] Of a leaf to light. */
export function twoTrees(derivations, position = -1) {
  const pictures = derivations.map(({ action, nodes }, at) => {
    const picture = treePicture(`Tree ${at + 1}`, nodes);
    const leaves = /** @type {Fields[]} */ (nodes).filter(({ production }) => production === null);
    picture.light([leaves[position]?.id]);
    if (action) picture.firstElementChild?.after(h("p", {}, code(action)));
    return picture;
  });
  return pictures.length > 0 && h("div", { class: "trees" }, pictures);
}
