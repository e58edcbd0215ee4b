/** A grammar's Chomsky type, and the methods that parse it without conflicts. */

import { button, code, h } from "../../ui/dom.js";
import { badge, notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { grammarOf, lookaheadOf } from "./grammars.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Call} from "../../bench/view.js" */

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
export async function drawMethods(values, call, inputs) {
  const request = { grammar: grammarOf(values), k: lookaheadOf(values) };
  const result = await call("Parser.Classify", request);
  const { chomskyType, typeName, obstacles, methods } = result;
  const causes = obstacles.map((/** @type {Fields} */ { production, reason }) =>
    h(
      "div",
      { class: "hint" },
      `Not type ${chomskyType + 1}, because of `,
      code(production),
      `: ${reason}.`,
    ),
  );
  const open = (/** @type {Fields} */ { method, name }) =>
    button(name, () => inputs.set({ method, tab: "table", conflict: "" }), `${name} table`);
  return [
    notice("note", `The rules are of type ${chomskyType}: ${typeName}.`, causes),
    methods.length > 0 &&
      table("Which methods fit", methods, [
        ["Method", open],
        [
          "Fits",
          ({ verdict }) => (verdict === "unknown" ? verdict : badge(verdict === "yes", verdict)),
        ],
        ["Why", ({ reason }) => reason],
      ]),
    normalForm("Chomsky", result.chomskyForm, result.chomskyObstacle),
    normalForm("Greibach", result.greibachForm, result.greibachObstacle),
  ];
}

/** @param {string} name @param {boolean | null} isInIt @param {string | null} obstacle */
function normalForm(name, isInIt, obstacle) {
  if (isInIt === null) return null;
  if (isInIt) return h("p", {}, `It is in ${name} normal form.`);
  return h("p", {}, `It is not in ${name} normal form, because of `, code(obstacle), ".");
}
