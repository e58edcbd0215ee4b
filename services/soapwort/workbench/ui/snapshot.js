/** A picture as a file. It has no style sheet, so what is lit or faded is written into attributes. */

const PARTS = "[data-name], .edge";
// A file is read on white paper, so these are the light theme's colours.
const [LIT, ACCENT, MUTED] = ["#ffe9a3", "#9c2a6a", "#5d5f66"];
const LIT_BY_SERVER = "#c8f0c8";

/** @type {[selector: string, attributes: Values][]} */
const STYLES = [
  ['.lit[fill="white"]', { fill: LIT }],
  [`.node[fill="${LIT_BY_SERVER}"]:not(.lit)`, { fill: "white" }],
  [".lit", { "stroke-width": "2.5", "font-weight": "700" }],
  [".edge.lit", { color: ACCENT }],
  [".partly text", { fill: MUTED, "font-weight": "400" }],
  [".taken", { fill: ACCENT, "font-weight": "700" }],
  [".faded", { opacity: "0.12" }],
];

/**
 * The whole picture, however it is zoomed.
 * @param {string} source The text of the SVG. @param {Element} shown What the page has made of it.
 */
export function snapshot(source, shown) {
  const file = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const shownParts = shown.querySelectorAll(PARTS);
  for (const [at, part] of [...file.querySelectorAll(PARTS)].entries()) {
    part.classList.value = shownParts[at].classList.value;
    if (part.matches(".partly")) part.replaceChildren(...shownParts[at].cloneNode(true).childNodes);
  }
  for (const [selector, attributes] of STYLES) {
    for (const part of file.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
    }
  }
  return `${new XMLSerializer().serializeToString(file)}\n`;
}
