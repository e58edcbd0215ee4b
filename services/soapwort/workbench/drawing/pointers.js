/** Drawing with a mouse, a pen or fingers. A press is a click until it has moved a little. */

import { bendOf, bendThrough, ovalOf, radiiTo } from "./geometry.js";
import { bent, idOf, namesIn, shifted, stateOf } from "./machine.js";
import { marquee, rubberBand } from "./shapes.js";

/** @import {Edits} from "./edits.js" */
/** @import {Machine, Point} from "./machine.js" */

/** What a drag does as it goes, and at its end. @typedef {{move: (to: Point) => void, end?: (to: Point) => void}} Drag */

const DRAG_PIXELS = 5;
const DOUBLE_MILLISECONDS = 450;
const DOUBLE_PIXELS = 24;
const SNAP = 7;
const LOOP_SNAP = 15;
/** In radii: how near to a state an arrow must end. */
const CATCH = 1.6;

/** @param {Edits} edits */
export function followPointers(edits) {
  const { board, canvas } = edits;
  const { frame, viewport } = canvas;
  /** @type {Map<number, PointerEvent>} The latest event of each pointer that is down. */
  const pointers = new Map();
  /** @type {{event: PointerEvent, id?: string, isHandle: boolean, drag?: Drag} | null} */
  let press = null;
  /** @type {PointerEvent | null} */
  let lastClick = null;

  function cancel() {
    if (press?.drag) board.preview(null);
    press = null;
    canvas.overlay();
  }

  // The focus is given below, where it need not change the selection.
  frame.addEventListener("mousedown", (event) => event.preventDefault());
  frame.addEventListener("contextmenu", (event) => event.preventDefault());
  frame.addEventListener("pointerdown", (event) => {
    const id = canvas.idAt(event.target);
    const isHandle = Boolean(id && /** @type {Element} */ (event.target).closest(".handle"));
    cancel();
    if (!edits.form.finish()) return;
    if (!board.isCurrent) canvas.focus();
    // The parts are drawn anew during a drag, so the frame must hold the pointer.
    frame.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    if (pointers.size === 1) press = { event, id: canvas.has(id) ? id : undefined, isHandle };
  });
  frame.addEventListener("pointermove", (event) => {
    const [before, to] = [pointers.get(event.pointerId), viewport.pointAt(event)];
    const source = board.source === null ? undefined : stateOf(board.machine, board.source);
    if (source) canvas.overlay(rubberBand(source, to));
    if (!before) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    if (other) {
      viewport.zoom(apart(event, other) / (apart(before, other) || 1), viewport.pointAt(other));
    } else if (press && (press.drag || apart(press.event, event) >= DRAG_PIXELS)) {
      press.drag ??= dragFrom(edits, press.event, press.id, press.isHandle);
      press.drag.move(to);
    }
  });
  frame.addEventListener("pointerup", (event) => {
    pointers.delete(event.pointerId);
    const ended = press;
    cancel();
    if (ended?.drag) ended.drag.end?.(viewport.pointAt(event));
    else if (ended && event.button === 0 && board.isCurrent) {
      const isSoon = lastClick && event.timeStamp - lastClick.timeStamp < DOUBLE_MILLISECONDS;
      const isDouble = Boolean(lastClick && isSoon && apart(lastClick, event) < DOUBLE_PIXELS);
      lastClick = isDouble ? null : event;
      click(edits, event, ended.id, ended.isHandle, isDouble);
    }
  });
  frame.addEventListener("pointercancel", ({ pointerId }) => {
    pointers.delete(pointerId);
    cancel();
  });
  // A touch is followed by a click, which would land on the form that the touch has just opened.
  frame.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  frame.addEventListener("wheel", (event) => {
    // Until the drawing is chosen, the wheel scrolls the page.
    if (!event.ctrlKey && !frame.contains(document.activeElement)) return;
    event.preventDefault();
    if (event.ctrlKey) viewport.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1, viewport.pointAt(event));
    else viewport.pan(-event.deltaX, -event.deltaY);
  });
}

/** @param {Edits} edits @param {PointerEvent} event @param {string | undefined} id @param {boolean} isHandle @param {boolean} isDouble */
function click(edits, event, id, isHandle, isDouble) {
  const { board, canvas } = edits;
  const at = canvas.viewport.pointAt(event);
  const adds = board.isGathering || event.shiftKey || event.ctrlKey || event.metaKey;
  if (board.source !== null) edits.connect(board.source, stateAt(board.machine, at) ?? at);
  else if (!id && isDouble) edits.addState(at);
  else if (!id) edits.choose();
  else if (adds) edits.toggle(id);
  else if (isDouble) edits.edit(id);
  else if (isHandle && canvas.selection.has(id)) edits.awaitTarget(namesIn(id)[0]);
  else edits.choose(id);
  if (adds && !canvas.frame.contains(document.activeElement)) canvas.focus();
}

/** @param {Edits} edits @param {PointerEvent} event @param {string | undefined} id @param {boolean} isHandle @returns {Drag} */
function dragFrom(edits, event, id, isHandle) {
  const { board, canvas } = edits;
  const from = canvas.viewport.pointAt(event);
  const isFinger = event.pointerType === "touch" && !board.isGathering;
  if (event.button !== 0 || !board.isCurrent || (!id && isFinger)) return panning(edits, from);
  if (!id) return gathering(edits, from, event.shiftKey || board.isGathering);
  if (!canvas.selection.has(id)) edits.choose(id);
  canvas.focus(id);
  const [name, target] = namesIn(id);
  if (target !== undefined) return bending(edits, id, from);
  const connects = isHandle || event.shiftKey || board.source !== null;
  return connects ? connecting(edits, name) : moving(edits, name, from);
}

/** @param {Edits} edits @param {Point} from @returns {Drag} */
function panning({ canvas: { viewport } }, from) {
  const { scale } = viewport;
  return { move: (to) => viewport.pan((to.x - from.x) * scale, (to.y - from.y) * scale) };
}

/** @param {Edits} edits @param {Point} from @param {boolean} adds @returns {Drag} */
function gathering({ board, canvas }, from, adds) {
  const kept = adds ? [...canvas.selection] : [];
  canvas.focus();
  return {
    move(to) {
      const inside = board.machine.states.filter(
        ({ x, y }) => (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0,
      );
      canvas.select([...kept, ...inside.map(({ name }) => idOf(name))]);
      canvas.overlay(marquee(from, to));
    },
    end: () => board.onChange(),
  };
}

/** The dragged state falls into line with any other that is nearly level with it.
 * @param {Edits} edits @param {string} name @param {Point} from */
function moving(edits, name, from) {
  const { machine } = edits.board;
  const { selection } = edits.canvas;
  const others = machine.states.filter((each) => !selection.has(idOf(each.name)));
  const origin = stateOf(machine, name) ?? from;
  const shift = (/** @type {Point} */ to, /** @type {"x" | "y"} */ axis) => {
    const wanted = origin[axis] + to[axis] - from[axis];
    const level = others.find((each) => Math.abs(each[axis] - wanted) < SNAP);
    return (level?.[axis] ?? wanted) - origin[axis];
  };
  return changing(edits, "Moved.", (now, to) =>
    shifted(now, selection, { x: shift(to, "x"), y: shift(to, "y") }),
  );
}

/** @param {Edits} edits @param {string} id @param {Point} from */
function bending(edits, id, from) {
  const { machine } = edits.board;
  const [source, target] = namesIn(id);
  // The arrow may be held by its label, which is not on it.
  const offset = bendOf(machine, id) - bendThrough(machine, id, from);
  return changing(edits, "Bent.", (now, to) => {
    const bend = bendThrough(machine, id, to) + offset;
    if (source !== target) return bent(now, id, Math.abs(bend) < SNAP ? 0 : bend);
    return bent(now, id, (Math.round(bend / LOOP_SNAP) * LOOP_SNAP + 720) % 360);
  });
}

/** @param {Edits} edits @param {string} said @param {(machine: Machine, to: Point) => Machine} change @returns {Drag} */
function changing({ board }, said, change) {
  return {
    move: (to) => board.preview(change(board.machine, to)),
    end: (to) => board.commit(change(board.machine, to), said),
  };
}

/** An arrow that ends on nothing gets a new state there. @param {Edits} edits @param {string} name @returns {Drag} */
function connecting(edits, name) {
  const { board, canvas } = edits;
  const source = stateOf(board.machine, name);
  return {
    move: (to) => canvas.overlay(source && rubberBand(source, to)),
    end: (to) => edits.connect(name, stateAt(board.machine, to) ?? to),
  };
}

/** The name of the nearest state, if it is near. @param {Machine} machine @param {Point} point */
function stateAt({ states }, point) {
  const distances = states.map((state) => radiiTo(ovalOf(state), point));
  const nearest = Math.min(...distances);
  return nearest <= CATCH ? states[distances.indexOf(nearest)].name : undefined;
}

/** @param {PointerEvent} one @param {PointerEvent} other */
function apart(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
