/** The buttons that run and step, and their keys, which are those of `soapwort debug`. */

import { button, h, row } from "../../ui/dom.js";

/** @import {Session} from "./session.js" */

const MOVES = [
  { command: "stepIn", key: "S", text: "In", name: "Step in" },
  { command: "stepOver", key: "N", text: "Over", name: "Step over" },
  { command: "stepOut", key: "O", text: "Out", name: "Step out" },
  { command: "continue", key: "C", text: "Continue", name: "Continue" },
];

/** @param {Session} session @param {HTMLElement} area The program's. @param {Content} options */
export function controls(session, area, options) {
  const run = keyed(
    button("Run", () => session.run()),
    "Control+Enter",
  );
  run.classList.add("primary");
  const pairs = MOVES.map(({ command, key, text, name }) => {
    const go = (/** @type {boolean} */ backward) => () => session.move({ command, backward });
    const back = keyed(button("◂", go(true), `${name} backwards`), `Shift+${key}`);
    const forth = keyed(button([`${text} ▸`, h("kbd", {}, key)], go(false), name), key);
    return h("span", { class: "pair" }, back, forth);
  });
  const bar = h("div", { class: "controls" }, row(run, pairs), options);
  leaveOnEscape(area);
  document.addEventListener("keydown", (event) => {
    if (bar.isConnected && !document.querySelector("dialog[open]")) onKey(event, session);
  });
  return bar;
}

/**
 * Esc puts the focus on the editor's frame. There the letters step, and Tab passes the editor by.
 * @param {HTMLElement} area
 */
function leaveOnEscape(area) {
  const frame = /** @type {HTMLElement} */ (area.closest(".sheet"));
  Object.assign(frame, { tabIndex: -1, role: "group", ariaLabel: "Stepping keys" });
  area.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) frame.focus();
  });
  frame.addEventListener("focus", () => area.setAttribute("tabindex", "-1"));
  frame.addEventListener("blur", () => area.removeAttribute("tabindex"));
}

/** @param {HTMLElement} control @param {string} keys */
function keyed(control, keys) {
  control.ariaKeyShortcuts = keys;
  control.title = `${control.ariaLabel ?? control.textContent} (${keys})`;
  return control;
}

/** @param {KeyboardEvent} event @param {Session} session */
function onKey(event, session) {
  const { key, ctrlKey, metaKey, altKey, shiftKey, repeat, target } = event;
  const isTyping = target instanceof Element && target.matches(":read-write");
  const move = MOVES.find((each) => each.key === key.toUpperCase());
  const runs = key === "Enter" && (ctrlKey || metaKey);
  if (!runs && (!move || isTyping || ctrlKey || metaKey || altKey)) return;
  event.preventDefault();
  // A key that is held must stop stepping when it is let go.
  if (repeat && session.isWaiting) return;
  if (move) session.move({ command: move.command, backward: shiftKey });
  else session.run();
}
