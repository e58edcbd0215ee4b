/** A drawn machine, and the edits of one. Each edit gives a new machine. */

/**
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {object} State
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {boolean} start
 * @property {boolean} accepting
 * @property {boolean} rejecting
 * @property {string | null} output A Moore machine's.
 *
 * What a line of the text has between its two states, and after them.
 * @typedef {{middle: string, end: string}} Label
 * @typedef {Label & {source: string, target: string}} Move
 *
 * The moves between two states make one arrow. `bends` is by its id, as in a `# layout:` comment.
 * `declarations` are the lines that no drawing shows, such as `stack Z`.
 * @typedef {{states: State[], moves: Move[], bends: Record<string, number>, declarations: string[]}} Machine
 *
 * @typedef {"start" | "accepting" | "rejecting"} Role
 */

const SPACING = 130;

/** @type {Machine} */
export const EMPTY = { states: [], moves: [], bends: {}, declarations: [] };

/** A state's id is made of its name, and an arrow's of the names of its ends. @param {...string} names */
export function idOf(...names) {
  return JSON.stringify(names);
}

/** @param {string} id @returns {string[]} */
export function namesIn(id) {
  return JSON.parse(id);
}

/** By each arrow's id. @param {Machine} machine */
export function arrowsOf({ moves }) {
  return Map.groupBy(moves, ({ source, target }) => idOf(source, target));
}

/** @param {Machine} machine @param {string} name */
export function stateOf({ states }, name) {
  return states.find((state) => state.name === name);
}

/** @param {Machine} machine */
export function isMoore({ states }) {
  return states.some(({ output }) => output !== null);
}

/** @param {Machine} machine */
export function unusedName(machine) {
  let number = 0;
  while (stateOf(machine, `q${number}`)) number += 1;
  return `q${number}`;
}

/** The nearest spot with room for a state: `near` itself, or one to the right and below.
 * @param {Point[]} taken @param {Point} near */
export function freeSpot(taken, near) {
  for (let distance = 0; ; distance++) {
    for (let down = 0; down <= distance; down++) {
      const spot = { x: near.x + (distance - down) * SPACING, y: near.y + down * SPACING };
      if (taken.every(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) > SPACING / 2)) return spot;
    }
  }
}

/** The first state is the start. @param {Machine} machine @param {string} name @param {Point} at */
export function withState(machine, name, { x, y }) {
  const roles = { start: !machine.states.length, accepting: false, rejecting: false };
  const output = isMoore(machine) ? "ε" : null;
  const state = { name, x: Math.round(x), y: Math.round(y), ...roles, output };
  return { ...machine, states: [...machine.states, state] };
}

/** @param {Machine} machine @param {(state: State) => Partial<State> | false} change */
export function withChanged(machine, change) {
  return { ...machine, states: machine.states.map((state) => ({ ...state, ...change(state) })) };
}

/** @param {Machine} machine @param {Set<string>} ids @param {Point} by */
export function shifted(machine, ids, by) {
  return withChanged(
    machine,
    ({ name, x, y }) => ids.has(idOf(name)) && { x: Math.round(x + by.x), y: Math.round(y + by.y) },
  );
}

/** @param {Machine} machine @param {string} id @param {number} bend */
export function bent(machine, id, bend) {
  return { ...machine, bends: { ...machine.bends, [id]: Math.round(bend) } };
}

/** @param {Machine} machine @param {string} old @param {string} name @returns {Machine} */
export function renamed(machine, old, name) {
  const now = (/** @type {string} */ each) => (each === old ? name : each);
  const bends = Object.entries(machine.bends).map(([id, b]) => [idOf(...namesIn(id).map(now)), b]);
  return {
    ...withChanged(machine, (state) => ({ name: now(state.name) })),
    moves: machine.moves.map((m) => ({ ...m, source: now(m.source), target: now(m.target) })),
    bends: Object.fromEntries(bends),
  };
}

/** The arrow's moves become these. They stay where its first was, so the text keeps its order.
 * @param {Machine} machine @param {string} id @param {Label[]} labels */
export function labelled(machine, id, labels) {
  const [source, target] = namesIn(id);
  const isOnArrow = (/** @type {Move} */ move) => idOf(move.source, move.target) === id;
  const first = machine.moves.findIndex(isOnArrow);
  const others = machine.moves.filter((move) => !isOnArrow(move));
  const moves = labels.map(({ middle, end }) => ({ source, target, middle, end }));
  return { ...machine, moves: others.toSpliced(first < 0 ? others.length : first, 0, ...moves) };
}

/** A state takes its arrows with it. @param {Machine} machine @param {Set<string>} ids */
export function without(machine, ids) {
  const stays = (/** @type {Move} */ { source, target }) =>
    ![idOf(source), idOf(target), idOf(source, target)].some((id) => ids.has(id));
  return {
    ...machine,
    states: machine.states.filter(({ name }) => !ids.has(idOf(name))),
    moves: machine.moves.filter(stays),
  };
}
