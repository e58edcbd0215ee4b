/** A running machine, with its events, guards and clock to click. */

import { button, card, h, row } from "../../ui/dom.js";
import { table } from "../../ui/table.js";
import { linesOf } from "../../ui/words.js";
import { callWithExtras, steadyPictures } from "../common/pictures.js";

/** @import {Draw} from "../../bench/view.js" */
/** @import {Moves} from "../common/moves.js" */

const WAITS = ["+1s", "+10s", "+1min", "+10min", "+1h"];
/** @type {Values} */
const STATUSES = {
  running: "Now in",
  finished: "Finished in",
  endless: "Stopped in an endless cycle, in",
};

/** The input `guards` has the values at the start. A later change is one of the `moves`.
 * @param {Moves} moves @returns {Draw} */
export function simulator(moves) {
  const picture = steadyPictures();
  return async (values, call) => {
    const guards = guardsOf(values.guards);
    const request = { machine: machineOf(values), events: linesOf(values.events), guards };
    const result = await callWithExtras(call, "StateMachine.Simulate", request);
    // The values that were set for another machine's guards are dropped.
    const names = new Set(result.guards.map((/** @type {Fields} */ { name }) => name));
    const start = guardsText(guards.filter(({ name }) => names.has(name)));
    if (start !== values.guards) {
      moves.set(moves.all, { guards: start });
      return null;
    }
    const drawn = picture("State diagram", result.picture);
    sendOnClick(drawn, result.events, moves);
    moves.say(position(result));
    const toggles = guardCard(result, guards, moves);
    const controls = [eventCard(result, moves), toggles, clockCard(result, moves)];
    return [
      h("div", { class: "board" }, drawn, h("div", { class: "stack" }, controls)),
      stepTable(result.steps),
    ];
  };
}

/** @param {Values} values */
export function machineOf({ machine, name }) {
  return { text: machine, name: name.trim() || null };
}

/** @param {Fields[]} guards */
export function guardsText(guards) {
  return guards.map(({ name, value }) => `${name}=${value}`).join("\n");
}

/** @param {string} text */
function guardsOf(text) {
  return linesOf(text).map((line) => ({
    name: line.replace(/=(true|false)$/, ""),
    value: line.endsWith("=true"),
  }));
}

/** The keyboard has the buttons, which do the same. @param {Element} drawn @param {Fields[]} events @param {Moves} moves */
function sendOnClick(drawn, events, moves) {
  const enabled = new Set(events.flatMap(({ name, enabled }) => (enabled ? name : [])));
  for (const label of drawn.querySelectorAll("[data-event]")) {
    const event = label.getAttribute("data-event") ?? "";
    if (!enabled.has(event)) continue;
    label.classList.add("sendable");
    label.addEventListener("click", () => moves.add(event));
  }
}

/** @param {Fields} result */
function position({ status, active, steps }) {
  const { event, actions } = steps.at(-1);
  const did = actions.length > 0 && ` ${event ?? "The start"} did ${actions.join("; ")}.`;
  return [`${STATUSES[status]} `, h("strong", {}, active.join(", ")), ".", did];
}

/** @param {Fields} result @param {Moves} moves */
function eventCard({ events }, moves) {
  const buttons = events.map((/** @type {Fields} */ { name, enabled }) =>
    Object.assign(
      button(name, () => moves.add(name)),
      { disabled: !enabled, className: enabled ? "primary" : "" },
    ),
  );
  return card("Send an event", null, row(events.length ? buttons : "It has none."));
}

/** @param {{guards?: Fields[]}} result @param {Fields[]} atStart @param {Moves} moves */
function guardCard({ guards = [] }, atStart, moves) {
  const boxes = guards.map(({ name, value, unknown }) =>
    Object.assign(h("input", { type: "checkbox", checked: value, "aria-label": name }), {
      indeterminate: Boolean(unknown),
    }),
  );
  const toggles = boxes.map((box, at) => {
    box.addEventListener("change", () => {
      const changed = { name: guards[at].name, value: box.checked };
      const others = atStart.filter(({ name }) => name !== changed.name);
      if (moves.all.length) moves.add(guardsText([changed]));
      else moves.set([], { guards: guardsText([...others, changed]) });
    });
    return h("label", { class: "toggle" }, box, guards[at].name);
  });
  return guards.length > 0 && card("Guards", null, row(toggles));
}

/** @param {Fields} result @param {Moves} moves */
function clockCard({ events, time }, moves) {
  const timed = events.some((/** @type {Fields} */ { name }) => /^after(Every)?\(/.test(name));
  const buttons = WAITS.map((wait) => button(wait, () => moves.add(wait)));
  return timed && card(`Clock: ${time} s`, null, row(buttons));
}

/** @param {Fields[]} steps */
function stepTable(steps) {
  const made = table("Steps", steps, [
    ["Time", ({ time }) => time],
    ["Event", eventText],
    ["Exits", ({ exited }) => exited.join(", ")],
    ["Actions", ({ actions }) => actions.join("; ")],
    ["Enters", ({ entered }) => entered.join(", ")],
  ]);
  made.mark(steps.length - 1);
  return made;
}

/** @param {Fields} step */
function eventText({ event, fired, deferred }) {
  if (!event) return "(start)";
  if (deferred) return `${event} (deferred)`;
  return fired.length ? event : `${event} (ignored)`;
}
