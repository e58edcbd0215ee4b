/** The menu: a button for each group of pages, which shows the group's links. */

import { button, fill, h, newId } from "./dom.js";

/**
 * Gives the function that marks a page as the present one.
 * @param {HTMLElement} nav @param {Record<string, Values>} groups Each group's titles, by page.
 */
export function fillMenu(nav, groups) {
  const made = Object.entries(groups).map(([title, pages]) => group(title, pages));
  fill(nav, made);
  return (/** @type {string} */ page) => {
    for (const link of nav.querySelectorAll("a")) {
      link.ariaCurrent = link.hash === `#${page}` ? "page" : null;
    }
    for (const each of made) {
      const isHere = each.querySelector("a[aria-current]") !== null;
      each.children[0].ariaCurrent = isHere ? "true" : null;
    }
  };
}

/** @param {string} title @param {Values} pages */
function group(title, pages) {
  const links = Object.entries(pages).map(([name, text]) => h("a", { href: `#${name}` }, text));
  const list = h("div", { id: newId() }, links);
  const opener = button(title, () => show(list.hidden === true));
  opener.setAttribute("aria-controls", list.id);
  const made = h("div", { class: "group" }, opener, list);

  /** @param {boolean} isOpen */
  function show(isOpen) {
    if (!isOpen && list.contains(document.activeElement)) opener.focus();
    list.hidden = !isOpen;
    opener.ariaExpanded = String(isOpen);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Escape") show(false);
    const at = links.indexOf(/** @type {HTMLAnchorElement} */ (event.target));
    const to = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    show(true);
    links.at(to % links.length)?.focus();
  }

  made.addEventListener("keydown", onKey);
  list.addEventListener("click", () => show(false));
  // Not focusin: Safari gives the focus to no link that is clicked, but to what lies around it.
  for (const type of ["pointerdown", "keyup"]) {
    addEventListener(type, ({ target }) => {
      if (!(target instanceof Node && made.contains(target))) show(false);
    });
  }
  show(false);
  return made;
}
