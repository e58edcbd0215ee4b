/** A text's lines, and stretches of it to mark. */

/** Offsets are in UTF-16 units, as the browser's are. @typedef {{from: number, to: number, kind: string}} Mark */

export class Lines {
  /** The place last found, because a long line's tokens come in order. */
  #last = { line: 0, column: 1, offset: 0 };

  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.starts = [0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
      this.starts.push(at + 1);
    }
  }

  /** A line's first offset, or the end if there is no such line. @param {number} line */
  start(line) {
    return this.starts[line - 1] ?? this.text.length;
  }

  /** The offset of a line's break. @param {number} line */
  end(line) {
    return line < this.starts.length ? this.starts[line] - 1 : this.text.length;
  }

  /** The line that holds an offset. @param {number} offset */
  at(offset) {
    return this.starts.findLastIndex((start) => start <= offset) + 1;
  }

  /** @param {number} line @param {number} column In code points, as the server counts. */
  offset(line, column) {
    const onwards = this.#last.line === line && this.#last.column <= column;
    let { column: at, offset } = onwards ? this.#last : { column: 1, offset: this.start(line) };
    for (const end = this.end(line); at < column && offset < end; at++) {
      offset += (this.text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    }
    this.#last = { line, column: at, offset };
    return offset;
  }

  /** A place with no column is its whole line. @param {Place} place @param {string} kind @returns {Mark} */
  mark({ line, column, endLine, endColumn }, kind) {
    if (!column) return { from: this.start(line), to: this.end(line), kind };
    const from = this.offset(line, column);
    const to = this.offset(endLine ?? line, endColumn ?? column + 1);
    return { from, to: Math.max(to, from + 1), kind };
  }
}

/** @typedef {{from: number, removed: string, inserted: string}} Edit */

/** The one stretch in which two texts differ. @param {string} before @param {string} after @returns {Edit} */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const middle = (/** @type {string} */ text) => text.slice(head, text.length - tail);
  return { from: head, removed: middle(before), inserted: middle(after) };
}

/**
 * Marks as they lie after an edit, until new ones come. Those that it touched are dropped.
 * @param {Mark[]} marks @param {Edit} edit
 */
export function moved(marks, edit) {
  const shift = edit.inserted.length - edit.removed.length;
  return marks.flatMap((mark) => {
    if (mark.to <= edit.from) return mark;
    const { from, to, kind } = mark;
    if (from < edit.from + edit.removed.length) return [];
    return { from: from + shift, to: to + shift, kind };
  });
}

/**
 * Cuts a stretch wherever a mark starts or ends, and gives each piece its marks' kinds.
 * @param {number} from @param {number} to @param {Mark[]} marks @returns {Mark[]}
 */
export function pieces(from, to, marks) {
  const clamp = (/** @type {number} */ at) => Math.max(from, Math.min(to, at));
  const cuts = [...new Set([from, to, ...marks.flatMap((m) => [clamp(m.from), clamp(m.to)])])];
  cuts.sort((a, b) => a - b);
  const index = new Map(cuts.map((at, number) => [at, number]));
  const found = cuts.slice(1).map((end, number) => ({ from: cuts[number], to: end, kind: "" }));
  for (const mark of marks) {
    for (const piece of found.slice(index.get(clamp(mark.from)), index.get(clamp(mark.to)))) {
      piece.kind += ` ${mark.kind}`;
    }
  }
  return found;
}
