/** From a machine to a grammar, and back. */

import { listing } from "../../ui/listing.js";
import { notice } from "../../ui/notices.js";
import { counted } from "../../ui/words.js";
import { adoptButton } from "../common/adopting.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call, Draw} from "../../bench/view.js" */

/** @type {Draw} */
export async function drawToGrammar({ machine, acceptBy }, call) {
  const result = await call("Pushdown.ToGrammar", { machine: { text: machine }, acceptBy });
  if (!result.productionCount) return notice("note", "The machine accepts no word.");
  const title = `A grammar of ${counted(result.productionCount, "production")}`;
  return listing(title, result.text, "grammar.bnf");
}

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawFromGrammar({ grammar }, call, inputs) {
  const { moveCount, text } = await call("Pushdown.FromGrammar", { grammar: { text: grammar } });
  const use = adoptButton("Run this machine", inputs, { machine: text, tab: "run" });
  return listing(`A machine of ${counted(moveCount, "move")}`, text, "machine.pda", use);
}
