/** A parse, a step at a time: its stack, its input and its growing tree. */

import { card, code, fill, h } from "../../ui/dom.js";
import { stepper } from "../../ui/stepper.js";
import { table } from "../../ui/table.js";
import { isLr, written } from "./grammars.js";
import { forestBefore, stretchEnd } from "./growth.js";
import { treePicture } from "./trees.js";

/** @import {Editor} from "../../ui/editor.js" */
/** @import {Trace} from "./growth.js" */

const SHOWN_OF_STACK = 120;
const SHOWN_OF_INPUT = 20;
/** @type {Values} */
const EARLEY_STEPS = { predict: "Predicting", scan: "Scanning", complete: "Completing" };

/** @param {Fields} parsed @param {string} method @param {Editor} editor Of the text. */
export function steppedParse(parsed, method, editor) {
  const trace = /** @type {Trace} */ (parsed);
  const { steps, tokens } = trace;
  const isEarley = method === "earley";
  const stackTitle = isEarley ? "Item, origin" : "Stack";
  const stackOf = (/** @type {Fields} */ { stack }) =>
    isEarley ? stack : shortened(stack, SHOWN_OF_STACK, isLr(method));
  const inputOf = (/** @type {Fields} */ { input }) => shortened(input, SHOWN_OF_INPUT, false);
  const listing = table("Trace", steps, [
    ["Step", (_, at) => at + 1],
    [stackTitle, stackOf, ({ stack }) => stack],
    ["Input", inputOf, ({ input }) => input],
    ["Action", (step) => actionOf(step, trace)],
  ]);
  const state = h("dl", { class: "pairs" });
  const tree = h("div");
  const grow = isEarley ? null : grower(trace, method, tree);
  if (isEarley && parsed.nodes.length) fill(tree, treePicture("Tree", parsed.nodes));
  const top = !isEarley && h("div", { class: "help" }, `top at ${isLr(method) ? "right" : "left"}`);

  const show = (/** @type {number} */ at) => {
    const step = steps[at];
    fill(
      state,
      [h("dt", {}, stackTitle, top), h("dd", {}, code(stackOf(step)))],
      [h("dt", {}, "Input"), h("dd", {}, code(inputOf(step)))],
    );
    listing.mark(at);
    grow?.(at);
    markToken(editor, tokens[step.position]);
    return isEarley ? earleyCaption(step) : caption(step, trace, steps[at + 1]);
  };
  return [
    stepper(steps.length, show),
    h("div", { class: "stage" }, card("Parser", null, state), tree),
    listing,
  ];
}

/** @param {string} text @param {number} count Of the words to keep. @param {boolean} keepsEnd */
function shortened(text, count, keepsEnd) {
  const words = text.split(" ");
  if (words.length <= count) return text;
  return (keepsEnd ? ["…", ...words.slice(-count)] : [...words.slice(0, count), "…"]).join(" ");
}

/** Shows the forest before a step, with the nodes that the step takes lit.
 * @param {Trace} trace @param {string} method @param {HTMLElement} holder */
function grower(trace, method, holder) {
  /** @param {number} end */
  function draw(end) {
    const nodes = forestBefore(trace, method, end);
    const picture = treePicture("Tree", nodes);
    fill(holder, picture);
    return { end, nodes, picture };
  }

  /** @type {ReturnType<typeof draw> | undefined} */
  let drawn;
  return (/** @type {number} */ at) => {
    const end = stretchEnd(trace, method, at);
    if (drawn?.end !== end) drawn = draw(end);
    const { nodes, picture } = drawn;
    picture.reveal([...nodes.keys()].filter((each) => nodes[each].made < at));
    picture.light([...nodes.keys()].filter((each) => nodes[each].used === at));
  };
}

/** @param {Editor} editor @param {Fields | undefined} token */
function markToken(editor, token) {
  if (!token?.text) return editor.mark("step", []);
  const from = editor.lines.offset(token.line, token.column);
  editor.mark("step", [{ from, to: from + token.text.length, kind: "marked" }]);
  if (document.activeElement !== editor.area) editor.scrollTo(token.line);
}

/** @param {Fields} step @param {Trace} trace */
function actionOf({ action, production, state }, { productions }) {
  if (production !== null) return `${action} ${written(productions[production - 1])}`;
  return state === null ? action : `${action} ${state}`;
}

/** @param {Fields} step @param {Trace} trace @param {Fields | undefined} next */
function caption({ action, position, production, state }, { tokens, productions }, next) {
  const token = code(tokens[position].terminal ?? tokens[position].text);
  switch (action) {
    case "predict":
    case "reduce": {
      const verb = action === "reduce" ? "reduce by" : "predict";
      const used = code(written(productions[production - 1]));
      return ["With ", token, ` next, ${verb} production ${production}: `, used];
    }
    case "shift":
      return [
        "Shift ",
        next?.position === position ? code("error") : token,
        ` and go to state ${state}.`,
      ];
    case "match":
      return ["Match ", token, " with the top of the stack."];
    case "backtrack":
      return ["The top of the stack does not match ", token, ", so go back to the last choice."];
    case "skip":
      return ["To recover, skip ", token, "."];
    case "pop":
      return "To recover, pop the stack.";
    case "accept":
      return "Accept. Play the parse, or step back through it.";
    default:
      return "No action fits what comes next, so this is an error.";
  }
}

/** @param {Fields} step */
function earleyCaption({ action, stack, position }) {
  if (action === "accept") return "Accept. Play the parse, or step back through it.";
  if (action === "error") return "No item fits what comes next, so this is an error.";
  return [`${EARLEY_STEPS[action]} puts `, code(stack), ` in set ${position}.`];
}
