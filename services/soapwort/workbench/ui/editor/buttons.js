/** An editor's small buttons. A press leaves the focus, and so a phone's keyboard, where it is. */

import { button, h, svg } from "../dom.js";
import { prefer, preference } from "../preferences.js";

const ICONS = {
  Undo: "M5.5 2.5 2.5 5.5l3 3M2.5 5.5h7a4 4 0 0 1 0 8H6",
  Redo: "m10.5 2.5 3 3-3 3M13.5 5.5h-7a4 4 0 0 0 0 8H10",
  "Wrap lines": "M2 3h12M2 7.5h9.5a2.5 2.5 0 0 1 0 5H8m1.5-2-2 2 2 2M2 12.5h2.5",
};

/** @param {keyof typeof ICONS} name @param {string} label The editor's. @param {() => void} act */
export function iconButton(name, label, act) {
  const icon = svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[name] }));
  const made = keepingFocus(button(icon, act, `${name} in ${label}`));
  made.title = name;
  return made;
}

/** The choice is kept by the editor's label. @param {string} label @param {(isOn: boolean) => void} wrap */
export function wrapButton(label, wrap) {
  const key = `wrap:${label}`;
  const show = (/** @type {boolean} */ isOn) => {
    made.ariaPressed = String(isOn);
    wrap(isOn);
  };
  const made = iconButton("Wrap lines", label, () => {
    show(made.ariaPressed !== "true");
    prefer(key, made.ariaPressed === "true");
  });
  show(preference(key) === true);
  return made;
}

/** @param {string} symbols @param {string} label @param {(sign: string) => void} insert */
export function symbolButtons(symbols, label, insert) {
  const buttons = [...symbols].map((sign) =>
    keepingFocus(button(sign, () => insert(sign), `Type ${sign} in ${label}`)),
  );
  return h("div", { class: "symbols" }, buttons);
}

/** @param {HTMLButtonElement} control */
function keepingFocus(control) {
  control.addEventListener("mousedown", (event) => event.preventDefault());
  return control;
}
