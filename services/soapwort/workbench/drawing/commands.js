/** A drawing's buttons and keys. Each button has a key, so neither a mouse nor a keyboard is needed. */

import { button, h, row } from "../ui/dom.js";
import { bendOf, bendThrough } from "./geometry.js";
import { bent, idOf, namesIn, shifted, stateOf } from "./machine.js";
import { rubberBand } from "./shapes.js";

/** @import {Edits} from "./edits.js" */
/** @import {Point, Role} from "./machine.js" */

/**
 * `keys` are as `keyOf` names them. It is off while the drawing is not the text's, unless `always`.
 * @typedef {{label: string, keys: string[], act: () => void, can?: () => boolean, isOn?: () => boolean, always?: boolean}} Command
 */

const STEP = 10;
const LOOP_STEP = 15;
/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** @type {Record<Role, [label: string, key: string]>} */
const ROLES = {
  start: ["Start", "S"],
  accepting: ["Accepting", "F"],
  rejecting: ["Rejecting", "R"],
};

/** In the groups of the toolbar. @param {Edits} edits @returns {Command[][]} */
function commandsOf(edits) {
  const { board, canvas } = edits;
  const { editor, notation } = board;
  const arrow = {
    label: "Arrow",
    keys: ["A"],
    act: () => edits.awaitTarget(board.source === null ? edits.states[0].name : null),
    can: () => edits.states.length === 1 || board.source !== null,
    isOn: () => board.source !== null,
  };
  const edit = {
    label: "Edit",
    keys: ["Enter", "F2"],
    act: () => edits.edit([...canvas.selection][0]),
    can: () => canvas.selection.size === 1,
  };
  const roles = notation.roles.map((role) => ({
    label: ROLES[role][0],
    keys: [ROLES[role][1]],
    act: () => edits.mark(role),
    can: () => edits.states.length > 0,
    isOn: () => edits.states.length > 0 && edits.states.every((state) => state[role]),
  }));
  const remove = {
    label: "Delete",
    keys: ["Delete", "Backspace"],
    act: () => edits.remove(),
    can: () => canvas.selection.size > 0,
  };
  const several = {
    label: "Several",
    keys: ["M"],
    act() {
      board.isGathering = !board.isGathering;
      board.onChange();
    },
    isOn: () => board.isGathering,
  };
  const history = [
    { label: "Undo", keys: ["Ctrl+Z"], act: () => editor.undo(), can: () => editor.canUndo },
    {
      label: "Redo",
      keys: ["Ctrl+Y", "Ctrl+Shift+Z"],
      act: () => editor.redo(),
      can: () => editor.canRedo,
    },
  ];
  const layOut = {
    label: "Lay out",
    keys: ["L"],
    act: () => board.layOut(),
    can: () => board.machine.states.length > 0 && !board.trouble,
  };
  return [
    [{ label: "+ State", keys: ["N"], act: () => edits.addState() }, arrow, edit, remove],
    roles,
    history.map((command) => ({ ...command, always: true })),
    [several, layOut],
  ];
}

/** Listens to the drawing's keys too. `update` shows which buttons apply. @param {Edits} edits */
export function toolbar(edits) {
  const { board, canvas } = edits;
  const groups = commandsOf(edits);
  const applies = (/** @type {Command} */ { can, always }) =>
    (always || board.isCurrent) && (can?.() ?? true);
  const run = (/** @type {Command} */ command) =>
    edits.form.finish() && applies(command) && command.act();
  const buttons = new Map(
    groups.flat().map((command) => {
      const made = button(command.label, () => run(command));
      made.title = `Key: ${command.keys[0]}`;
      return [command, made];
    }),
  );
  canvas.frame.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const command = groups.flat().find(({ keys }) => keys.includes(key));
    const isHandled = pickTarget(edits, key) || navigate(edits, key);
    if (!isHandled && command) run(command);
    if (!isHandled && !command) return;
    event.preventDefault();
    event.stopPropagation();
  });
  canvas.frame.addEventListener("focusin", () => followFocus(edits));

  function update() {
    for (const [command, made] of buttons) {
      // A button that was really disabled would drop the keyboard's focus.
      made.ariaDisabled = String(!applies(command));
      if (command.isOn) made.ariaPressed = String(command.isOn());
    }
  }

  const rows = groups.map((group) => row(group.map((command) => buttons.get(command))));
  const element = h("div", { class: "row tools", role: "group", "aria-label": "Tools" }, rows);
  return { element, update };
}

/** Such as `A`, `Shift+ArrowUp` or `Ctrl+Z`. @param {KeyboardEvent} event */
function keyOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  // On a Cyrillic keyboard, a letter's key is known by its place.
  const typed = /^[^ -~]$/.test(key) && code.startsWith("Key") ? code.slice(3) : key;
  const name = typed.length === 1 ? typed.toUpperCase() : typed;
  const isShifted = shiftKey && /^[A-Z]/.test(name);
  const held = [altKey && "Alt", (ctrlKey || metaKey) && "Ctrl", isShifted && "Shift"];
  return [...held.filter(Boolean), name].join("+");
}

/** The Tab key selects what it comes to. @param {Edits} edits */
function followFocus({ board, canvas }) {
  const id = canvas.focused;
  if (!id || canvas.selection.has(id)) return;
  const source = board.source === null ? undefined : stateOf(board.machine, board.source);
  const target = stateOf(board.machine, namesIn(id).at(-1) ?? "");
  if (source && target) canvas.overlay(rubberBand(source, target));
  if (!board.isGathering) canvas.select([id]);
  canvas.reveal(id);
  board.onChange();
}

/** The keys for choosing a new arrow's target. @param {Edits} edits @param {string} key */
function pickTarget(edits, key) {
  const { source, machine } = edits.board;
  if (source === null) return false;
  const at = machine.states.findIndex(({ name }) => idOf(name) === edits.canvas.focused);
  if (key in ARROWS) {
    const next = machine.states.at((at + ARROWS[key].x + ARROWS[key].y) % machine.states.length);
    edits.canvas.overlay();
    edits.canvas.focus(idOf(next?.name ?? source));
  } else if (key === "Enter" && at >= 0) edits.connect(source, machine.states[at].name);
  else if (key === "Escape") edits.awaitTarget(null);
  else return false;
  return true;
}

/** The keys that have no button in the toolbar. @param {Edits} edits @param {string} key */
function navigate(edits, key) {
  const { board, canvas } = edits;
  const way = ARROWS[key.replace("Shift+", "")];
  if (way) nudge(edits, way, key.startsWith("Shift") ? 4 : 1);
  else if (key === "+" || key === "=") canvas.viewport.zoom(1.25);
  else if (key === "-") canvas.viewport.zoom(1 / 1.25);
  else if (key === "0") canvas.viewport.fit();
  else if (key === "Ctrl+A") canvas.selectAll();
  else if (key === " " && canvas.focused) {
    if (board.isGathering) edits.toggle(canvas.focused);
    board.isGathering = true;
  } else if (key === "Escape" && (canvas.selection.size || board.isGathering)) {
    board.isGathering = false;
    edits.choose();
  } else return false;
  board.onChange();
  return true;
}

/** Moves the selected states, or bends the selected arrow, or pans.
 * @param {Edits} edits @param {Point} way @param {number} steps */
function nudge(edits, way, steps) {
  const { board, canvas } = edits;
  const { machine } = board;
  const by = { x: way.x * STEP * steps, y: way.y * STEP * steps };
  const [id] = canvas.selection;
  if (!id) return canvas.viewport.pan(-4 * by.x, -4 * by.y);
  const [source, target] = namesIn(id);
  if (edits.states.length) board.commit(shifted(machine, canvas.selection, by), "Moved.");
  else if (source === target) {
    const turned = bendOf(machine, id) - (way.x + way.y) * LOOP_STEP * steps;
    board.commit(bent(machine, id, (turned + 360) % 360), "Turned.");
  } else {
    const gain = bendThrough(machine, id, by) - bendThrough(machine, id, { x: 0, y: 0 });
    board.commit(bent(machine, id, bendOf(machine, id) + gain), "Bent.");
  }
  canvas.reveal(canvas.focused ?? id);
}
