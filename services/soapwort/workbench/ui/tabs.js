/** Tabs, as the ARIA pattern has them: the arrow keys move along the row. */

import { button, h, newId } from "./dom.js";

/**
 * @param {string} label @param {[name: string, title: string, content: Content][]} entries
 * @param {(name: string) => void} choose Called when the user picks one. It should call `show`.
 */
export function tabs(label, entries, choose) {
  const made = entries.map(([name, title, content]) => {
    const tab = Object.assign(
      button(title, () => choose(name)),
      { role: "tab", id: newId() },
    );
    const attributes = { role: "tabpanel", class: "stack", id: newId(), "aria-labelledby": tab.id };
    const panel = h("div", attributes, content);
    tab.setAttribute("aria-controls", panel.id);
    return { name, tab, panel };
  });
  const list = h(
    "div",
    { role: "tablist", "aria-label": label },
    made.map(({ tab }) => tab),
  );
  list.addEventListener("keydown", (event) => {
    const at = made.findIndex(({ tab }) => tab === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = made.at(to % made.length)?.tab;
    next?.focus();
    next?.click();
  });

  /** An unknown name shows the first. @param {string} name */
  function show(name) {
    const chosen = made.find((each) => each.name === name) ?? made[0];
    for (const { tab, panel } of made) {
      panel.hidden = tab !== chosen.tab;
      tab.ariaSelected = String(!panel.hidden);
      tab.tabIndex = panel.hidden ? -1 : 0;
    }
  }

  show("");
  return Object.assign(
    h(
      "div",
      { class: "stack" },
      list,
      made.map(({ panel }) => panel),
    ),
    { show },
  );
}
