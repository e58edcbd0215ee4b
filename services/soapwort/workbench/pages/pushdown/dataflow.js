/** The dataflow automaton: a machine run on a bus, and the OA language's analyser. */

import { notice, verdict } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";
import { callWithExtras } from "../common/pictures.js";
import { runWords } from "./words.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call, Draw} from "../../bench/view.js" */

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawBus(values, call, inputs) {
  const machine = { text: values.machine };
  const { deterministic, reason } = await call("Pushdown.Inspect", { machine });
  if (!deterministic) return notice("note", `The bus runs only deterministic machines: ${reason}.`);
  const why = (/** @type {Fields} */ { accepted, outcome, read }) =>
    !accepted && `${outcome} after ${counted(read, "character")}`;
  const { results, followed } = await runWords(values, call, inputs, "Pushdown.RunDataflow", why);
  return [results, followed && busTable(followed)];
}

/** @type {Draw} */
export async function drawOa({ source }, call) {
  const result = await callWithExtras(call, "Pushdown.AnalyzeOa", { source }, { trace: true });
  const tokens = counted(result.tokenCount, "token");
  return [
    verdict(result.valid, `The program is ${result.valid ? "" : "not "}valid, and has ${tokens}.`),
    table("Identifiers", result.identifiers, [
      ["Name", ({ name }) => name],
      ["Kind", ({ kind }) => kind],
      ["Line", ({ line }) => line],
    ]),
    busTable(result),
  ];
}

/** @param {Fields} run */
function busTable({ millicommandCount, steps }) {
  return table(
    `The bus: ${counted(millicommandCount, "millicommand")}`,
    steps,
    [
      ["From", ({ sender }) => sender],
      ["To", ({ receiver }) => receiver],
      ["Attribute", ({ attribute }) => attribute],
      ["Load", ({ load }) => load],
    ],
    { empty: "They are too many to list." },
  );
}
