/** A machine's states and arrows as SVG elements. Each can take the keyboard's focus. */

import { svg } from "../ui/dom.js";
import {
  along,
  angleOf,
  BORDER_GAP,
  direction,
  LINE_HEIGHT,
  onRim,
  ovalOf,
  routeOf,
  shortened,
  textOn,
} from "./geometry.js";
import { arrowsOf, idOf, namesIn } from "./machine.js";
import { itemsOf } from "./notations.js";

/** @import {Machine, Move, Point, State} from "./machine.js" */
/** @import {Notation} from "./notations.js" */

/**
 * `gaps` has the symbols that a state has no move on. `competing` and `faulty` are moves.
 * @typedef {{gaps: Map<string, string>, competing: Set<Move>, faulty: Set<Move>}} Marks
 */

const HEAD_LENGTH = 12;
const START_LENGTH = 30;
const RING = 11;

/** States come first, as the Tab key should meet them.
 * @param {Machine} machine @param {Notation} notation @param {Marks} marks */
export function shapesOf(machine, notation, marks) {
  const forks = new Set([...marks.competing].map(({ source }) => source));
  const isOneOfSeveral = machine.states.filter(({ start }) => start).length > 1;
  return [
    machine.states.map((state) => {
      const hasChoice = forks.has(state.name) || (state.start && isOneOfSeveral);
      return stateShape(state, marks.gaps.get(state.name), hasChoice);
    }),
    [...arrowsOf(machine)].map(([id, moves]) => arrowShape(machine, id, moves, notation, marks)),
  ];
}

/** @param {State} state @param {string | undefined} gap @param {boolean} hasChoice */
function stateShape(state, gap, hasChoice) {
  const { x, y, across, down } = ovalOf(state);
  const border = (/** @type {string} */ kind, /** @type {number} */ grown) =>
    svg("ellipse", { class: kind, cx: x, cy: y, rx: across + grown, ry: down + grown });
  const facts = [
    state.output !== null && `output ${state.output}`,
    state.start && "start",
    state.accepting && "accepting",
    state.rejecting && "rejecting",
    hasChoice && "has a choice",
    gap && `no move on ${gap}`,
  ];
  const remarks = [state.rejecting && "rejects", hasChoice && "choice", gap && `no ${gap}`];
  const knob = { x: x + across * 0.75 + RING, y: y - down * 0.75 - RING };
  const tip = { x: x - across, y };
  return part(
    idOf(state.name),
    `state${hasChoice ? " choice" : ""}`,
    [`State ${state.name}`, ...facts].filter(Boolean).join(", "),
    border("ring handle", RING),
    state.start && line({ x: tip.x - START_LENGTH, y }, tip),
    border("body", 0),
    state.accepting && border("inner", -BORDER_GAP),
    svg("text", { x, y }, textOn(state)),
    svg("text", { class: "remark", x, y: y + down + 13 }, remarks.filter(Boolean).join(" · ")),
    svg(
      "g",
      { class: "knob handle" },
      svg("circle", { cx: knob.x, cy: knob.y, r: RING }),
      line(along(knob, direction(225), 7), along(knob, direction(45), 8)),
    ),
  );
}

/** @param {Machine} machine @param {string} id @param {Move[]} moves @param {Notation} notation @param {Marks} marks */
function arrowShape(machine, id, moves, notation, { competing, faulty }) {
  const items = moves.flatMap((move) => textsOf(move, notation).map((text) => ({ move, text })));
  const labels = items.map(({ text }) => text);
  const shown = labels.map(shortened);
  const { curve, label } = routeOf(machine, id, notation.isStacked ? shown : [shown.join(", ")]);
  const kindOf = (/** @type {Move[]} */ some) => {
    if (some.some((move) => faulty.has(move))) return "faulty";
    return some.some((move) => competing.has(move)) ? "competing" : "";
  };
  const top = label.y - (label.height - LINE_HEIGHT) / 2;
  const texts = items.map(({ move, text }, at) => {
    const attributes = { class: `move ${kindOf([move])}`, "data-label": text };
    const place = { x: label.x, y: top + at * LINE_HEIGHT };
    if (notation.isStacked) return svg("tspan", { ...attributes, ...place }, shown[at]);
    return [at > 0 && ", ", svg("tspan", attributes, shown[at])];
  });
  const [start, ...rest] = curve.map(coordinates);
  const d = `M${start} C${rest.join(" ")}`;
  const [source, target] = namesIn(id);
  const remark = { faulty: ", cannot be read", competing: ", is a choice", "": "" }[kindOf(moves)];
  return part(
    id,
    `arrow ${kindOf(moves)}`,
    `Arrow from ${source} to ${target} on ${labels.join(notation.isStacked ? "; " : ", ")}${remark}`,
    svg("path", { class: "reach", d }),
    svg("path", { d }),
    head(curve[2], curve[3]),
    svg("text", { x: label.x, y: label.y }, texts),
  );
}

/** Each of them can be lit by itself. @param {Move} move @param {Notation} notation */
function textsOf(move, notation) {
  if (!move.middle) return ["?"];
  return notation.isStacked ? [notation.show(move)] : itemsOf(move.middle);
}

/** An arrow that is being dragged out. @param {State} source @param {Point} to */
export function rubberBand(source, to) {
  return svg("g", { class: "band" }, line(onRim(ovalOf(source), to), to));
}

/** @param {Point} one @param {Point} other Two opposite corners. */
export function marquee(one, other) {
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  const [width, height] = [Math.abs(one.x - other.x), Math.abs(one.y - other.y)];
  return svg("rect", { class: "marquee", x, y, width, height });
}

/** @param {string} id @param {string} kind @param {string} label @param {...Content} content */
function part(id, kind, label, ...content) {
  const attributes = { class: kind, role: "button", tabindex: 0, "aria-label": label };
  return svg("g", { ...attributes, "data-id": id }, content);
}

/** @param {Point} from @param {Point} to */
function line(from, to) {
  return [svg("path", { d: `M${coordinates(from)} L${coordinates(to)}` }), head(from, to)];
}

/** @param {Point} behind @param {Point} tip */
function head(behind, tip) {
  const barbs = [-20, 20].map((turn) =>
    along(tip, direction(angleOf(tip, behind) + turn), HEAD_LENGTH),
  );
  return svg("polygon", { points: [tip, ...barbs].map(coordinates).join(" ") });
}

/** @param {Point} point */
function coordinates({ x, y }) {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}
