/** A handle on the edge of a grid's first column, which widens the editors in it. */

import { h } from "./dom.js";
import { prefer, preference } from "./preferences.js";

const LEAST_PERCENT = 20;
const MOST_PERCENT = 70;
const KEY_PERCENT = 5;

/**
 * The style sheet takes the width from `--first`, once the grid has the class `divided`.
 * @param {HTMLElement} grid @param {HTMLElement} column It holds the handle. @param {string} key To remember it by.
 */
export function addDivider(grid, column, key) {
  const handle = h("div", {
    class: "divider",
    role: "separator",
    tabindex: 0,
    title: "Drag to change the width. A double click restores it.",
    "aria-label": "Width of the input",
    "aria-orientation": "vertical",
    "aria-valuemin": LEAST_PERCENT,
    "aria-valuemax": MOST_PERCENT,
  });
  const percentOf = (/** @type {number} */ pixels) => (100 * pixels) / grid.clientWidth;
  const present = () => percentOf(Number.parseFloat(getComputedStyle(grid).gridTemplateColumns));

  /** @param {number | null} percent Null is the page's own choice. */
  function resize(percent) {
    const kept = percent === null ? null : Math.max(LEAST_PERCENT, Math.min(MOST_PERCENT, percent));
    grid.classList.toggle("divided", kept !== null);
    grid.style.setProperty("--first", kept === null ? null : `${kept}%`);
    prefer(key, kept);
  }

  let grasp = { x: 0, percent: 0 };
  handle.addEventListener("pointerdown", ({ pointerId, clientX }) => {
    handle.setPointerCapture(pointerId);
    grasp = { x: clientX, percent: present() };
  });
  handle.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (handle.hasPointerCapture(pointerId)) resize(grasp.percent + percentOf(clientX - grasp.x));
  });
  handle.addEventListener("dblclick", () => resize(null));
  handle.addEventListener("keydown", (event) => {
    const percent = {
      ArrowLeft: present() - KEY_PERCENT,
      ArrowRight: present() + KEY_PERCENT,
      Home: LEAST_PERCENT,
      End: MOST_PERCENT,
      Enter: null,
    }[event.key];
    if (percent === undefined) return;
    event.preventDefault();
    resize(percent);
  });
  new ResizeObserver(() => {
    handle.ariaValueNow = String(Math.round(present()) || LEAST_PERCENT);
  }).observe(column);
  column.append(handle);
  if (preference(key)) resize(preference(key));
}
