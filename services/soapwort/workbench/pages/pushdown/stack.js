/** A stack as a pile of cells. */

import { fill, h } from "../../ui/dom.js";

const TALLEST = 6;
const MAX_DRAWN = 200;
const SYMBOL = /<(?:\\.|[^\\<>])+>|\\x..|\\u....|\\U........|\\.|./gsu;

/**
 * It is as tall as the run needs, so that nothing moves from step to step.
 * @param {string[]} stacks All that it will show, each as a table writes it, with the top first.
 */
export function stackPicture(stacks) {
  const pile = h("ol", { class: "pile", "aria-label": "Stack, from the top", tabindex: 0 });
  const deepest = stacks.reduce((depth, each) => Math.max(depth, symbolsOf(each).length), 1);
  pile.style.setProperty("--cells", String(Math.min(TALLEST, deepest)));

  /** @param {string} stack @param {string} pushed What the last move put on it. */
  function show(stack, pushed = "ε") {
    const [symbols, fresh] = [symbolsOf(stack), symbolsOf(pushed).length];
    const cells = symbols
      .slice(0, MAX_DRAWN)
      .map((symbol, at) => h("li", { class: at < fresh && "pushed" }, symbol));
    fill(pile, cells, symbols.length > MAX_DRAWN && h("li", {}, "⋮"));
    pile.scrollTop = 0;
  }

  return Object.assign(pile, { show });
}

/** @param {string} written */
function symbolsOf(written) {
  if (written === "ε") return [];
  const symbols = written.replace(/^(["'])(.+)\1$/s, "$2").match(SYMBOL) ?? [];
  return symbols.map((each) => each.replace(/^<(.+)>$/s, "$1").replace(/\\([^xuU])/gsu, "$1"));
}
