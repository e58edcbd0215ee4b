/**
 * The forest that a parser has built by each step of its trace.
 *
 * It only grows until the parser takes something back, so a trace is cut there into stretches. Each
 * stretch has one forest, which can be laid out once and shown a little at a time.
 */

import { isLr } from "./grammars.js";

/**
 * `made` is the step that made it, and `used` the one that expanded, matched or reduced it.
 * @typedef {{symbol: string, made: number, used?: number, text?: string, production?: number,
 *   isOpen?: boolean, children: Grown[]}} Grown
 * @typedef {{steps: Fields[], tokens: Fields[], productions: Fields[]}} Trace
 */

/** The last step of the stretch that holds a step. @param {Trace} trace @param {string} method @param {number} at */
export function stretchEnd({ steps }, method, at) {
  const undoing = isLr(method) ? "pop" : "backtrack";
  let end = at;
  while (end < steps.length - 1 && steps[end].action !== undoing) end++;
  return end;
}

/** The nodes before a step is taken, in preorder. @param {Trace} trace @param {string} method @param {number} end */
export function forestBefore(trace, method, end) {
  const roots = isLr(method) ? bottomUp(trace, end) : topDown(trace, end);
  /** @type {(Grown & {parent: number | null})[]} */
  const nodes = [];
  /** @type {typeof nodes} */
  const pending = roots.map((root) => ({ ...root, parent: null })).reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    const parent = nodes.push(node) - 1;
    for (const child of node.children.toReversed()) pending.push({ ...child, parent });
  }
  return nodes;
}

/** @param {Trace} trace @param {number} end */
function bottomUp({ steps, tokens, productions }, end) {
  /** @type {Grown[]} */
  const stack = [];
  for (const [made, { action, position, production }] of steps.slice(0, end).entries()) {
    if (action === "pop") stack.pop();
    else if (action === "shift") {
      // Recovery shifts `error` without reading a token.
      const isRead = steps[made + 1].position > position;
      const { terminal, text } = isRead ? tokens[position] : { terminal: "error", text: "" };
      stack.push({ symbol: terminal, text, made, children: [] });
    } else if (action === "reduce") {
      const { head, body } = productions[production - 1];
      const children = stack.splice(stack.length - body.length);
      for (const child of children) child.used = made;
      stack.push({ symbol: head, production, made, children: orEmpty(children, made) });
    }
  }
  return stack;
}

/** @param {Trace} trace @param {number} end */
function topDown(trace, end) {
  const { steps, tokens, productions } = trace;
  const heads = new Set(productions.map(({ head }) => head));
  /** @type {(symbol: string, made: number) => Grown} */
  const node = (symbol, made) => ({ symbol, made, isOpen: heads.has(symbol), children: [] });
  // The first stack is the start symbol and $.
  const root = node(steps[0].stack.replace(/ \$$/, ""), -1);
  const stack = [root];
  for (const at of standing(trace, end)) {
    const { action, position, production } = steps[at];
    const top = Object.assign(/** @type {Grown} */ (stack.pop()), { used: at });
    if (action === "match") top.text = tokens[position].text;
    if (action === "pop") Object.assign(top, { text: "(missing)", isOpen: true });
    if (action !== "predict") continue;
    /** @type {Grown[]} */
    const children = productions[production - 1].body.map((/** @type {string} */ each) =>
      node(each, at),
    );
    Object.assign(top, { production, children: orEmpty(children, at) });
    for (const child of children.toReversed()) stack.push(child);
  }
  if (stack.length) stack[stack.length - 1].used = end;
  return [root];
}

/** The steps that took the top off the stack, less those that were undone. @param {Trace} trace @param {number} end */
function standing({ steps, productions }, end) {
  const lastOfEach = new Set(
    new Map(productions.map(({ head, number }) => [head, number])).values(),
  );
  const hasAnother = (/** @type {Fields} */ { action, production }) =>
    action === "predict" && !lastOfEach.has(production);
  /** @type {number[]} */
  const kept = [];
  for (let at = 0; at < end; at++) {
    const { action } = steps[at];
    if (action === "backtrack") kept.length = kept.findLastIndex((each) => hasAnother(steps[each]));
    else if (action === "predict" || action === "match" || action === "pop") kept.push(at);
  }
  return kept;
}

/** @param {Grown[]} children @param {number} made @returns {Grown[]} */
function orEmpty(children, made) {
  return children.length ? children : [{ symbol: "ε", made, isOpen: true, children: [] }];
}
