/** A box in front of the page, which goes when it is closed. */

import { button, h, row } from "./dom.js";

/** @param {string} title @param {Content} tools @param {Content} body */
export function showDialog(title, tools, body) {
  const close = button("Close", () => dialog.close());
  const dialog = h("dialog", { "aria-label": title }, row(h("h2", {}, title), tools, close), body);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
