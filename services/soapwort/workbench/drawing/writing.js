/** A drawing's edit, made in its text. What the author wrote stays, as far as it is still true. */

import { arrowsOf, namesIn } from "./machine.js";
import { commentOn, LAYOUT_LINE, withoutComment } from "./reading.js";

/** @import {Machine, Role} from "./machine.js" */
/** @import {Notation} from "./notations.js" */

const KEYWORD =
  /^(states?|start|initial|accept(ing)?|final|reject(ing)?|alphabet|stack|blank|outputs?|ø)$/i;
const BARE_NAME = /^[A-Za-z0-9_À-ÖØ-öø-žα-ωА-я][\w'₀-₉À-ÖØ-öø-žα-ωА-я]*$/;
const ALPHABET_LINE = /^\s*(alphabet\b|Σ\s*=[^=]*$)/i;

/** @param {Notation} notation */
export function commentOf(notation) {
  return notation.comment ?? /(?<!\S)#.*/;
}

/** Whether each line is just as a drawing of that machine would write it.
 * @param {string} text @param {Machine} machine @param {Notation} notation */
export function isPlain(text, machine, notation) {
  const written = new Set(["", ...plainLines(machine, notation)]);
  return text.split("\n").every((row) => written.has(withoutComment(row, commentOf(notation))));
}

/** Whether they differ only in their layout. @param {Machine} one @param {Machine} other @param {Notation} notation */
export function areAlike(one, other, notation) {
  return plainLines(one, notation).join("\n") === plainLines(other, notation).join("\n");
}

/**
 * @param {string} text @param {Machine} before The machine of that text. @param {Machine} after
 * @param {Notation} notation @param {boolean} isPlaced Without its layout, the server lays it out.
 */
export function rewritten(text, before, after, notation, isPlaced = true) {
  const isJflap = /^\s*<(\?xml|!--|structure)/.test(text);
  const old = isJflap ? notesOf(text) : text.split("\n").filter((row) => !LAYOUT_LINE.test(row));
  const isKept = !isJflap && areAlike(before, after, notation);
  const rows = isKept ? old : merged(old, plainLines(after, notation), commentOf(notation));
  const layout = isPlaced && after.states.length ? `${layoutLine(after)}\n` : "";
  const body = rows.join("\n").replace(/^\n+|\n+$/g, "");
  return body ? `${body}\n${layout}` : "";
}

/** @param {Machine} machine @param {Notation} notation */
function plainLines({ states, moves, declarations }, notation) {
  if (!states.length) return [];
  const list = (/** @type {Role | "name"} */ role) =>
    states.flatMap((state) => (state[role] ? spelled(state.name) : [])).join(" ");
  const isDeclared = (/** @type {string} */ line) =>
    declarations.some((each) => each.split(" ")[0] === line.split(" ")[0]);
  const lines = [
    // With this line, no reader wonders whether a name is a typing mistake.
    `states ${states.map(({ name }) => spelled(name)).join(" ")}`,
    list("start") && `start ${list("start")}`,
    notation.roles.includes("accepting") && `accept ${list("accepting") || "∅"}`,
    list("rejecting") && `reject ${list("rejecting")}`,
    ...declarations,
    ...(notation.declarations ?? []).filter((line) => !isDeclared(line)),
    ...states.map(({ name, output }) => output !== null && `${spelled(name)}/${output}`),
    ...moves.map((m) => `${spelled(m.source)} ${m.middle} ${spelled(m.target)} ${m.end}`.trim()),
  ];
  return [...new Set(lines.flatMap((line) => line || []))];
}

/** @param {Machine} machine */
function layoutLine(machine) {
  const centres = machine.states.map(({ name, x, y }) => `${spelled(name)} (${x}, ${y})`);
  const bends = [...arrowsOf(machine).keys()]
    .filter((id) => id in machine.bends)
    .map((id) => `${namesIn(id).map(spelled).join(" -> ")} (${machine.bends[id]})`);
  return `# layout: ${[...centres, ...bends].join("; ")}`;
}

/**
 * The new lines, each as the old rows had it and under the comments that stood above it. The
 * comments of a line that has gone follow the line before it.
 * @param {string[]} old @param {string[]} lines @param {RegExp} comment
 */
function merged(old, lines, comment) {
  const blocks = new Map(lines.map((line) => [line, [line]]));
  const top = /** @type {string[]} */ ([]);
  let [block, waiting] = [top, top];
  for (const row of old) {
    const line = withoutComment(row, comment);
    if (!line) {
      waiting.push(row);
      continue;
    }
    const above = waiting === top ? [] : waiting;
    if (blocks.has(line)) {
      block = [...above, row];
      blocks.set(line, block);
    } else {
      // The server's lines leave an alphabet out, where it only checks the moves.
      const isKept = ALPHABET_LINE.test(row) && !lines.some((each) => ALPHABET_LINE.test(each));
      block.push(...above, ...[isKept ? row : commentOn(row, comment)].filter(Boolean));
    }
    waiting = [];
  }
  return [...top, ...[...blocks.values()].flat(), ...(waiting === top ? [] : waiting)];
}

/** A JFLAP file's notes and the labels of its states, as comments. @param {string} text */
function notesOf(text) {
  const file = new DOMParser().parseFromString(text.trim(), "text/xml");
  return [...file.querySelectorAll("note > text, label")].flatMap((each) => {
    const state = each.parentElement?.getAttribute("name");
    const rows = each.textContent.split("\n").filter((row) => row.trim());
    return rows.map((row) => `# ${state ? `${spelled(state)}: ` : ""}${row}`);
  });
}

/** A name as a text has it. Readers tidy signs such as curly quotes, so those are escaped.
 * @param {string} name */
function spelled(name) {
  if (BARE_NAME.test(name) && !KEYWORD.test(name)) return name;
  const escaped = (/** @type {string} */ unit) =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(name).replace(/[^ -~₀-₉À-žα-ωА-я一-鿿]|[*`$|]/g, escaped);
}
