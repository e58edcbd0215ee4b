/** The machine beside another machine or a grammar, with the proof of a word that separates them. */

import { code } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { visible } from "../../ui/words.js";
import { numberOf } from "../common/layout.js";
import { runTable } from "./runs.js";

/** @import {Draw} from "../../bench/view.js" */

/** @type {Draw} */
export async function drawComparison(values, call) {
  if (!values.other.trim()) {
    return notice("note", "Type a machine or a grammar to compare this one with.");
  }
  const request = {
    left: { machine: { text: values.machine } },
    right: { text: values.other },
    acceptBy: values.acceptBy,
    rightAcceptBy: values.otherAcceptBy || null,
    maxLength: numberOf(values.maxLength),
  };
  const editors = { left: "machine", right: "other" };
  const { checkedLength, counterexample } = await call("Pushdown.Compare", request, editors);
  if (!counterexample) {
    const agreed = `No difference up to length ${checkedLength}.`;
    return notice("note", `${agreed} Only some longer words were tried.`);
  }
  const { word, acceptedBy, run, derivation } = counterexample;
  const side = acceptedBy === "left" ? "the machine" : "the other one";
  return [
    verdict(false, `They differ: only ${side} has `, code(visible(word)), "."),
    run.length > 0 && runTable("A shortest accepting run", run),
    derivation.length > 0 && table("A leftmost derivation", derivation, [["Form", String]]),
  ];
}
