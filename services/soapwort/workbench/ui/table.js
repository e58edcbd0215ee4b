/** A table that shows a page of its rows at a time, so that its length costs nothing. */

import { button, card, fill, h, row } from "./dom.js";
import { downloadButton } from "./files.js";

const ROWS_PER_PAGE = 100;
const CELLS_PER_PAGE = 6000;
const CELL_CHARS = 2000;
// Where a spreadsheet may see a formula start. In many countries it parts cells at semicolons.
const FORMULA = /^(?=[\t\r]|\s*[-+=@－＋＝＠])|(?<=[;\t\r\n])(?="?[-+=@])/g;

/**
 * A `cell` that shortens what it shows comes with `whole`, which is what the CSV has.
 * @template Item
 * @typedef {[heading: string, cell: Cell<Item>, whole?: Cell<Item>]} Column
 */

/**
 * @template Item
 * @typedef {(item: Item, index: number) => Content} Cell
 */

/**
 * `mark(i)` lights a row and brings it into sight; `mark(null)` lights none.
 * @template [Item=Fields]
 * @param {string} title @param {Item[]} items @param {Column<Item>[]} columns
 * @param {{tools?: Content, empty?: string}} options
 */
export function table(title, items, columns, { tools, empty = "None." } = {}) {
  const size = Math.max(5, Math.min(ROWS_PER_PAGE, Math.floor(CELLS_PER_PAGE / columns.length)));
  const pages = Math.ceil(items.length / size);
  const body = h("tbody");
  const head = h(
    "tr",
    {},
    columns.map(([heading]) => h("th", { scope: "col" }, heading)),
  );
  const grid = h("table", { "aria-label": title }, h("thead", {}, head), body);
  const scroller = h("div", { class: "scroller", tabindex: 0 }, grid);
  const number = h("input", { type: "number", min: 1, max: pages, "aria-label": "Page" });
  let shown = -1;

  /** @param {number} wanted */
  function turnTo(wanted) {
    const page = Math.max(0, Math.min(pages - 1, Math.floor(wanted) || 0));
    number.value = String(page + 1);
    if (page === shown) return;
    shown = page;
    const rows = items.slice(page * size, (page + 1) * size).map((item, offset) =>
      h(
        "tr",
        {},
        columns.map(([, cell]) => h("td", {}, clipped(cell(item, page * size + offset)))),
      ),
    );
    fill(body, rows);
    scroller.scrollTop = 0;
  }

  /** @param {number | null} index */
  function mark(index) {
    body.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (index === null || !(index in items)) return;
    turnTo(index / size);
    const lit = body.rows[index % size];
    lit.ariaCurrent = "step";
    scroller.scrollTop = lit.offsetTop - scroller.clientHeight / 2;
  }

  number.addEventListener("change", () => turnTo(number.valueAsNumber - 1));
  turnTo(0);
  const pager = row(
    button("‹", () => turnTo(shown - 1), "Previous page"),
    number,
    `of ${pages.toLocaleString("en")} (${items.length.toLocaleString("en")} rows)`,
    button("›", () => turnTo(shown + 1), "Next page"),
  );
  const csv = downloadButton("CSV", `${title}.csv`, () => asCsv(items, columns));
  const element = items.length
    ? card(title, [pages > 1 && pager, tools, csv], scroller)
    : card(title, tools, h("p", {}, empty));
  return Object.assign(element, { mark });
}

/** The download has the whole of a long cell. @param {Content} content */
function clipped(content) {
  const long = typeof content === "string" && content.length > CELL_CHARS;
  return long ? `${content.slice(0, CELL_CHARS)}…` : content;
}

/** @template Item @param {Item[]} items @param {Column<Item>[]} columns */
function asCsv(items, columns) {
  const rows = items.map((item, index) =>
    columns.map(([, cell, whole = cell]) => whole(item, index)),
  );
  const lines = [columns.map(([heading]) => heading), ...rows].map((r) => r.map(csvCell).join(","));
  // Excel reads accents only after a byte-order mark.
  return `\ufeff${lines.join("\r\n")}\r\n`;
}

/** @param {Content} content */
function csvCell(content) {
  const text = typeof content === "string" ? content : (h("td", {}, content).textContent ?? "");
  const inert = /^-\d+(\.\d+)?$/.test(text) ? text : text.replace(FORMULA, "'");
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
