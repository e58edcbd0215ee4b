/** The token game. */

import { button, h, row } from "../../ui/dom.js";
import { notice, verdict } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted, linesOf } from "../../ui/words.js";
import { callWithExtras, steadyPictures } from "../common/pictures.js";
import { playWhatApplies, unplayedNotice } from "../common/replaying.js";

/** @import {Draw} from "../../bench/view.js" */
/** @import {Moves} from "../common/moves.js" */

const MAX_BUTTONS = 100;

/** @param {Moves} moves @returns {Draw} */
export function tokenGame(moves) {
  const picture = steadyPictures();
  return async (values, call) => {
    const sequence = linesOf(values.sequence);
    const net = { text: values.net };
    const { result } = await playWhatApplies({ sequence }, (lists) =>
      callWithExtras(call, "Petri.Fire", { net, ...lists }, { export: "svg", explain: true }),
    );
    const { fired, refusal, marking, enabled, steps } = result;
    // What follows a refused transition never fires, so the game goes on from before it.
    const played = sequence.slice(0, fired);
    const fire = (/** @type {string} */ name) =>
      fired === sequence.length ? moves.add(name) : moves.set([...played, name]);
    const drawn = picture("Net and tokens", result.picture);
    drawn.onClick(enabled, "Fire", fire, ".lit");
    const when = fired ? `After ${counted(fired, "firing")}: ` : "At the start: ";
    moves.say(when, h("strong", {}, markingText(marking)));
    const history = table("Firings", steps, [
      [
        "Step",
        (_, at) => button(at, () => moves.set(sequence.slice(0, at)), `Go back to step ${at}`),
      ],
      ["Fired", (step) => step.transition],
      ["Marking", (step) => markingText(step.marking)],
    ]);
    history.mark(fired);
    return [
      drawn,
      refusal && notice("warning", `Step ${fired + 1} was refused: ${refusal}.`),
      unplayedNotice(moves, played, "firing"),
      enabled.length
        ? enabledRow(enabled, fire)
        : verdict(false, "Nothing is enabled: this is a deadlock."),
      steps.length > 0 && history,
    ];
  };
}

/** Tokens that are not counted are without bound. @param {Fields[]} marking */
export function markingText(marking) {
  const term = (/** @type {Fields} */ { place, tokens }) =>
    tokens === 1 ? place : `${tokens ?? "ω"} × ${place}`;
  return marking.map(term).join(" + ") || "∅";
}

/** @param {string[]} enabled @param {(name: string) => void} fire */
function enabledRow(enabled, fire) {
  const buttons = enabled.slice(0, MAX_BUTTONS).map((name) =>
    Object.assign(
      button(name, () => fire(name)),
      { className: "primary" },
    ),
  );
  const more = enabled.length - MAX_BUTTONS;
  return row("Enabled:", buttons, more > 0 && `and ${more.toLocaleString("en")} more`);
}
