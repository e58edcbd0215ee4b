/** Asking for a picture with a result, and doing without it when it would be too large. */

import { LimitExceeded } from "../../soap/failures.js";
import { diagram } from "../../ui/diagram.js";
import { fillWindowButtonIn } from "../../ui/fullscreen.js";
import { notice } from "../../ui/notices.js";

/** @import {Call} from "../../bench/view.js" */

const LIMITS_ON_SHOWING = /^(drawn|reply)|trace/i;

/**
 * Calls with some `extras`, and again without them if there would be too much to show.
 * @param {Call} call @param {string} operation @param {Fields} request @param {Fields} extras
 */
export async function callWithExtras(call, operation, request, extras = { export: "svg" }) {
  try {
    return await call(operation, { ...request, ...extras });
  } catch (error) {
    if (!(error instanceof LimitExceeded && LIMITS_ON_SHOWING.test(error.limit))) throw error;
    return call(operation, request);
  }
}

/** With no SVG it is a notice, which ignores being lit. @param {string} title @param {string | null} svg */
export function picture(title, svg) {
  if (svg) return diagram(title, svg);
  const text = `${title}. That is too large to draw.`;
  return Object.assign(notice("note", text), { light() {}, reveal() {}, onClick() {} });
}

/**
 * A machine as its text gives it, with any positions that the text holds.
 * @param {Call} call @param {string} title @param {string} operation One that exports.
 * @param {Fields} request
 */
export async function exportedPicture(call, title, operation, request) {
  try {
    return picture(title, (await call(operation, { ...request, to: "svg" })).text);
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    return picture(title, null);
  }
}

/**
 * Like `picture`, but each keeps the pan and zoom of the last if it has the same size. Otherwise
 * every click in a large picture would lose one's place. It also fills the window if the last did.
 * @returns {typeof picture}
 */
export function steadyPictures() {
  /** @type {{size: string | null, svg: SVGSVGElement} | undefined} */
  let last;
  return (title, source) => {
    const made = picture(title, source);
    const svg = made.querySelector("svg");
    if (!svg) return made;
    const size = svg.getAttribute("viewBox");
    if (last?.size === size) {
      const { x, y, width, height } = last.svg.viewBox.baseVal;
      Object.assign(svg.viewBox.baseVal, { x, y, width, height });
      svg.parentElement?.classList.toggle("zoomed", Boolean(last.svg.closest(".zoomed")));
    }
    if (last?.svg.closest(".filling")) fillWindowButtonIn(made)?.click();
    last = { size, svg };
    return made;
  };
}
