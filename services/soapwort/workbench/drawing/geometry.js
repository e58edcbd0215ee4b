/**
 * The shapes of a drawing, in pixels. They are those of the server's drawing/arcs.py, so that an
 * exported picture looks like the drawing.
 */

import { arrowsOf, idOf, namesIn, stateOf } from "./machine.js";

/** @import {Machine, Point, State} from "./machine.js" */
/** @typedef {Point & {across: number, down: number}} Oval A centre and two radii. */

export const LINE_HEIGHT = 21;
export const BORDER_GAP = 4.5;
const FONT = "18px Helvetica, Arial, sans-serif";
const SMALLEST_CIRCLE = 42;
const LARGEST_CIRCLE = 72;
const OPPOSITE_BEND = 18;
const UPWARDS = 90;
const LOOP_REACH = 48;
const LOOP_SPREAD = 28;
const LABEL_GAP = 4.5;
const LONGEST_TEXT = 48;
/** The bends that a new arrow tries, to get past the states in its way. */
const DETOURS = [45, -45, 70, -70, 100, -100];
const LOOP_DIRECTIONS = [90, 270, 0, 180, 45, 135, 225, 315];

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = FONT;

/** @param {string} text */
export function shortened(text) {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

/** @param {State} state */
export function textOn({ name, output }) {
  return shortened(output === null ? name : `${name}/${output}`);
}

/** A circle, which widens around a long name. @param {State} state @returns {Oval} */
export function ovalOf(state) {
  const { width } = ruler.measureText(textOn(state));
  const diameter = Math.max(SMALLEST_CIRCLE, Math.hypot(width, LINE_HEIGHT) + 8);
  const size = diameter <= LARGEST_CIRCLE ? [diameter, diameter] : [width * 1.42, SMALLEST_CIRCLE];
  const [across, down] = size.map((side) => side / 2 + (state.accepting ? BORDER_GAP : 0));
  return { x: state.x, y: state.y, across, down };
}

/** Its own, or the usual one. @param {Machine} machine @param {string} id */
export function bendOf(machine, id) {
  const [source, target] = namesIn(id);
  if (source === target) return machine.bends[id] ?? UPWARDS;
  const hasOpposite = machine.moves.some((m) => m.source === target && m.target === source);
  return machine.bends[id] ?? (hasOpposite ? OPPOSITE_BEND : 0);
}

/** A cubic curve, and the centre of a label that has these lines.
 * @param {Machine} machine @param {string} id @param {string[]} lines */
export function routeOf(machine, id, lines) {
  const [source, target] = endsOf(machine, id);
  const bend = bendOf(machine, id);
  const { curve, outwards } =
    source === target ? loop(ovalOf(source), bend) : arc(ovalOf(source), ovalOf(target), bend);
  const width = Math.max(0, ...lines.map((line) => ruler.measureText(line).width));
  const height = lines.length * LINE_HEIGHT;
  const clearance = LABEL_GAP + (Math.abs(outwards.x) * width + Math.abs(outwards.y) * height) / 2;
  return { curve, label: { ...along(pointOn(curve, 1 / 2), outwards, clearance), width, height } };
}

/** The bend with which an arrow passes `point`. @param {Machine} machine @param {string} id @param {Point} point */
export function bendThrough(machine, id, point) {
  const [source, target] = endsOf(machine, id);
  if (source === target) return angleOf(source, point);
  const left = leftwards(source, target);
  return (point.x - source.x) * left.x + (point.y - source.y) * left.y;
}

/** For a new arrow: a bend that keeps it clear of the rest, or undefined if the usual one does.
 * @param {Machine} machine @param {string} id */
export function clearBend(machine, id) {
  const [source, target] = endsOf(machine, id);
  if (source === target) return freeDirection(machine, source);
  const others = machine.states.filter((each) => each !== source && each !== target).map(ovalOf);
  const opposite = machine.bends[idOf(target.name, source.name)];
  const isClear = (/** @type {number} */ bend) => {
    const { curve } = arc(ovalOf(source), ovalOf(target), bend);
    const points = Array.from({ length: 19 }, (_, at) => pointOn(curve, (at + 1) / 20));
    const isApart = opposite === undefined || Math.abs(opposite + bend) >= OPPOSITE_BEND;
    return isApart && others.every((oval) => points.every((p) => radiiTo(oval, p) > 1.3));
  };
  return isClear(bendOf(machine, id)) ? undefined : DETOURS.find(isClear);
}

/** @param {Machine} machine @param {State} state */
function freeDirection(machine, state) {
  const taken = [...arrowsOf(machine).keys()].flatMap((id) => {
    const [source, target] = endsOf(machine, id);
    if (source === target || (source !== state && target !== state)) return [];
    return angleOf(state, routeOf(machine, id, []).curve[source === state ? 0 : 3]);
  });
  if (state.start) taken.push(180);
  const isFree = (/** @type {number} */ angle) =>
    taken.every((each) => Math.abs(((each - angle + 540) % 360) - 180) > 1.5 * LOOP_SPREAD);
  const found = LOOP_DIRECTIONS.find(isFree);
  return found === UPWARDS ? undefined : found;
}

/** @param {Oval} source @param {Oval} target @param {number} bend */
function arc(source, target, bend) {
  const left = leftwards(source, target);
  const control = along(between(source, target, 1 / 2), left, 2 * bend);
  const [start, end] = [onRim(source, control), onRim(target, control)];
  const curve = [start, between(start, control, 2 / 3), between(end, control, 2 / 3), end];
  // A straight arrow has its label above it.
  const isOnLeft = bend ? bend > 0 : left.y <= 0;
  return { curve, outwards: isOnLeft ? left : { x: -left.x, y: -left.y } };
}

/** @param {Oval} oval @param {number} angle */
function loop(oval, angle) {
  const [out, back] = [direction(angle + LOOP_SPREAD), direction(angle - LOOP_SPREAD)];
  const [start, end] = [out, back].map((way) => onRim(oval, along(oval, way, 1)));
  const curve = [start, along(start, out, LOOP_REACH), along(end, back, LOOP_REACH), end];
  return { curve, outwards: direction(angle) };
}

/** How far a point is from an oval's centre, where 1 is on its rim. @param {Oval} oval @param {Point} point */
export function radiiTo(oval, point) {
  return Math.hypot((point.x - oval.x) / oval.across, (point.y - oval.y) / oval.down);
}

/** @param {Oval} oval @param {Point} goal */
export function onRim(oval, goal) {
  return between(oval, goal, 1 / (radiiTo(oval, goal) || 1));
}

/** @param {Point[]} curve @param {number} share @returns {Point} */
function pointOn(curve, share) {
  const inner = curve.slice(1).map((point, at) => between(curve[at], point, share));
  return inner.length ? pointOn(inner, share) : curve[0];
}

/** @param {Machine} machine @param {string} id */
function endsOf(machine, id) {
  return namesIn(id).map((name) => /** @type {State} */ (stateOf(machine, name)));
}

/** In degrees from 0 to 360, with 90 for upwards. @param {Point} from @param {Point} to */
export function angleOf(from, to) {
  return ((Math.atan2(from.y - to.y, to.x - from.x) * 180) / Math.PI + 360) % 360;
}

/** @param {number} angle */
export function direction(angle) {
  return { x: Math.cos((angle * Math.PI) / 180), y: -Math.sin((angle * Math.PI) / 180) };
}

/** @param {Point} source @param {Point} target */
function leftwards(source, target) {
  const length = Math.hypot(target.x - source.x, target.y - source.y) || 1;
  return { x: (target.y - source.y) / length, y: (source.x - target.x) / length };
}

/** @param {Point} start @param {Point} end @param {number} share */
function between(start, end, share) {
  return along(start, { x: end.x - start.x, y: end.y - start.y }, share);
}

/** @param {Point} start @param {Point} step @param {number} times */
export function along(start, step, times) {
  return { x: start.x + step.x * times, y: start.y + step.y * times };
}
