/** A running machine, with its events, guards and clock to click. */

import { button, card, h, row } from "../../ui/dom.js";
import { table } from "../../ui/table.js";
import { linesOf } from "../../ui/words.js";
import { callWithExtras, steadyPictures } from "../common/pictures.js";
import { playWhatApplies, unplayedNotice } from "../common/replaying.js";

/** @import {Draw} from "../../bench/view.js" */
/** @import {Moves} from "../common/moves.js" */
/** @typedef {(event: string) => void} Send */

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
    const given = { events: linesOf(values.events), guards: guardsOf(values.guards) };
    const { result, played } = await playWhatApplies(given, (lists) =>
      callWithExtras(call, "StateMachine.Simulate", { machine: machineOf(values), ...lists }),
    );
    const isWhole = played.events.length === given.events.length;
    const send = (/** @type {string} */ event) =>
      isWhole ? moves.add(event) : moves.set([...played.events, event]);
    const setGuard = (/** @type {Fields} */ changed) => {
      const others = played.guards.filter(({ name }) => name !== changed.name);
      if (played.events.length) send(guardsText([changed]));
      else moves.set([], { guards: guardsText([...others, changed]) });
    };
    const drawn = picture("State diagram", result.picture);
    sendOnClick(drawn, send);
    moves.say(position(result));
    const controls = [
      eventCard(result, send),
      guardCard(result, setGuard),
      clockCard(result, send),
    ];
    return [
      unplayedNotice(moves, played.events, "event"),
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

/** The keyboard has the buttons, which do the same. @param {Element} drawn @param {Send} send */
function sendOnClick(drawn, send) {
  for (const label of drawn.querySelectorAll("[data-send]")) {
    label.classList.add("sendable");
    label.addEventListener("click", () => send(label.getAttribute("data-send") ?? ""));
  }
}

/** @param {Fields} result */
function position({ status, active, steps }) {
  const { event, actions } = steps.at(-1);
  const did = actions.length > 0 && ` ${event ?? "The start"} did ${actions.join("; ")}.`;
  return [`${STATUSES[status]} `, h("strong", {}, active.join(", ")), ".", did];
}

/** @param {Fields} result @param {Send} send */
function eventCard({ events }, send) {
  const buttons = events.map((/** @type {Fields} */ { name, enabled }) =>
    Object.assign(
      button(name, () => send(name)),
      { disabled: !enabled, className: enabled ? "primary" : "" },
    ),
  );
  return card("Send an event", null, row(events.length ? buttons : "It has none."));
}

/** @param {{guards?: Fields[]}} result @param {(guard: Fields) => void} set */
function guardCard({ guards = [] }, set) {
  const boxes = guards.map(({ name, value, unknown }) =>
    Object.assign(h("input", { type: "checkbox", checked: value, "aria-label": name }), {
      indeterminate: Boolean(unknown),
    }),
  );
  const toggles = boxes.map((box, at) => {
    box.addEventListener("change", () => set({ name: guards[at].name, value: box.checked }));
    return h("label", { class: "toggle" }, box, guards[at].name);
  });
  return guards.length > 0 && card("Guards", null, row(toggles));
}

/** @param {Fields} result @param {Send} send */
function clockCard({ events, time }, send) {
  const timed = events.some((/** @type {Fields} */ { name }) => /^after(Every)?\(/.test(name));
  const buttons = WAITS.map((wait) => button(wait, () => send(wait)));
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
