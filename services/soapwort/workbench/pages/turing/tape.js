/** A tape as a row of cells. It stays still while the head moves, until the head nears an edge. */

import { fill, h } from "../../ui/dom.js";
import { visible } from "../../ui/words.js";

const CELLS_ON_EACH_SIDE = 32;
/** How far from the head a cell that is drawn can be. */
export const REACH = 2 * CELLS_ON_EACH_SIDE;
const CELL_PIXELS = 32;
const MARGIN_CELLS = 1;
// Until it is on the page, it is taken to be as narrow as a phone's.
const NARROWEST_PIXELS = 300;

/** @param {string} name */
export function tapePicture(name) {
  const element = h("div", { class: "tape", role: "img" });
  element.style.setProperty("--cell", `${CELL_PIXELS}px`);
  /** @type {number | undefined} The position of the middle cell. */
  let middle;

  /** @param {Fields} tape As in a reply. @param {string} state */
  function show(tape, state) {
    const { first, head } = tape;
    const symbols = [...tape.cells];
    const inSight = Math.floor(((element.clientWidth || NARROWEST_PIXELS) / CELL_PIXELS - 1) / 2);
    const slack = Math.min(CELLS_ON_EACH_SIDE, inSight) - MARGIN_CELLS;
    middle ??= Number(head) + slack; // So several tapes begin in line.
    if (Math.abs(head - middle) > slack) middle = Number(head);
    const cells = [];
    for (let at = middle - CELLS_ON_EACH_SIDE; at <= middle + CELLS_ON_EACH_SIDE; at++) {
      cells.push(cell(symbols[at - first] ?? "_", at, at === head ? state : null));
    }
    fill(element, cells);
    element.ariaLabel = `${name}: ${written(tape)}`;
  }

  return Object.assign(element, { show });
}

/** @param {string} symbol @param {number} position @param {string | null} state That of the head, if it is here. */
function cell(symbol, position, state) {
  const attributes = {
    class: state === null ? "cell" : "cell head",
    "data-state": state,
    "data-position": position % 5 === 0 && position,
  };
  return h("span", attributes, symbol === "_" ? "" : visible(symbol));
}

/** @param {Fields} tape */
function written({ cells, first, head, moreLeft, moreRight }) {
  const symbols = [...cells].map((symbol, at) => (first + at === head ? `[${symbol}]` : symbol));
  return visible(`${moreLeft ? "…" : ""}${symbols.join("")}${moreRight ? "…" : ""}`);
}
