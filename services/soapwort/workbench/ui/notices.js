/** Verdicts and messages. Each has a sign as well as a colour. */

import { button, h } from "./dom.js";

const SIGNS = { yes: "✓", no: "✗", error: "✗", warning: "⚠", note: "ℹ" };

/** @param {keyof typeof SIGNS} kind @param {...Content} content */
export function notice(kind, ...content) {
  const sign = h("span", { class: "sign", role: "img", "aria-label": kind }, SIGNS[kind]);
  return h("div", { class: `notice ${kind}` }, sign, h("div", {}, content));
}

/** @param {boolean} yes @param {...Content} content */
export function verdict(yes, ...content) {
  return notice(yes ? "yes" : "no", content);
}

/** A verdict that fits in a cell. @param {boolean} yes @param {string} text */
export function badge(yes, text) {
  return h("span", { class: `badge ${yes ? "yes" : "no"}` }, text);
}

/** @param {Diagnostic} diagnostic @param {(place: Place) => void} [goTo] */
export function remark(diagnostic, goTo) {
  const { severity, message, hint, line, column, actions = [] } = diagnostic;
  const place = `Line ${line}${column ? `, column ${column}` : ""}`;
  const link = line && goTo ? button(place, () => goTo({ ...diagnostic, line })) : place;
  const help = hint && h("div", { class: "hint" }, hint);
  const offered = actions.map((each) => h("div", {}, each));
  const choices = offered.length > 0 && h("div", { class: "actions" }, offered);
  return notice(severity, line ? [link, ": "] : null, message, help, choices);
}
