/** The layout that the smaller services share: a text, beside tabs of pictures and results. */

import { code } from "../../ui/dom.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Draw} from "../../bench/view.js" */

/**
 * A tab may follow more `keys`, and have controls `above` its result, which work even if that fails.
 * @typedef {[name: string, title: string, draw: Draw, more?: {keys?: string[], above?: Content}]} Tab
 *
 * A tab that has made its own views.
 * @typedef {[name: string, title: string, content: Content]} Made
 */

/**
 * @param {Page} page @param {string[]} keys The inputs that every tab follows.
 * @param {Content} inputs
 * @param {Tab[]} tabs
 * @param {{before?: Made[], after?: Made[]}} others The page still opens on the first of `tabs`.
 */
export function tabbed(page, keys, inputs, tabs, { before = [], after = [] } = {}) {
  /** @type {Made[]} */
  const views = tabs.map(([name, title, draw, more]) => [
    name,
    title,
    [more?.above, page.view([...keys, ...(more?.keys ?? [])], draw)],
  ]);
  return page.layout(inputs, page.inputs.tabs([...before, ...views, ...after], tabs[0][0]));
}

/** A fixed sentence, in which `backquotes` mark code. @param {string} sentence */
export function prose(sentence) {
  return sentence.split("`").map((part, at) => (at % 2 ? code(part) : part));
}

/** A number's field, which may be empty. @param {string} text */
export function numberOf(text) {
  return text.trim() && Number.isFinite(Number(text)) ? Number(text) : null;
}
