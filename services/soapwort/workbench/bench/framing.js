/** The view of one page with no menu, which a course's page puts in a frame. */

import { showDialog } from "../ui/dialog.js";
import { code, h } from "../ui/dom.js";
import { listing } from "../ui/listing.js";

const FRAME_HEIGHT = 600;

/** The view has the address of a link, with `?frame` before the `#`. */
export const isFrameView = new URLSearchParams(location.search).has("frame");

// The frames of a page would share one storage, and perhaps the visitor's own workbench would too.
export const storesInputs = window === top && !isFrameView;

/** The address of a link in the whole workbench. @param {string} link */
export function workbenchAddress(link) {
  return location.origin + location.pathname + link;
}

/**
 * Call it before replacing the inputs of the page in sight, so that Back and Undo return to them.
 * @param {string} what It ends "Undo the ...".
 */
export function keepForBack(what = "change") {
  dispatchEvent(new CustomEvent("replacing", { detail: what }));
}

/** @param {string} title @param {string} link */
export function showFrameHtml(title, link) {
  const frame = h("iframe", {
    src: workbenchAddress(`?frame${link}`),
    title: `${title} in Soapwort`,
    width: "100%",
    height: FRAME_HEIGHT,
    loading: "lazy",
  });
  const help = [
    "Paste this into a course's page, to show this input on this tab. The server must be started ",
    ["with that page's site, as in ", code("--allow-origin https://course.example.org"), "."],
  ];
  const html = listing("HTML", frame.outerHTML, "frame.html");
  showDialog("Embed", null, h("div", { class: "stack embed" }, h("p", {}, help), html));
}
