/** Which listing is which program's: x.jjc is that of x.mjj, as in the command. */

/** `trouble` says why a file has no text. @typedef {{path: string, text: string, trouble?: string}} Text */

/** Notepad may add its own suffix. */
export const PROGRAM = /\.mjj(\.txt)?$/i;
export const LISTING = /\.jjc(\.txt)?$/i;
const SUFFIXES = /(\.mjj|\.jjc|\.txt)+$/i;

/**
 * By path, and then by name alone. A program's listing is null if several files could be it.
 * @param {Text[]} programs @param {Text[]} listings @returns {Map<Text, Text | null>}
 */
export function pair(programs, listings) {
  const paired = new Map();
  for (const keyOf of [stem, bareName]) {
    const taken = new Set(paired.values());
    const waiting = programs.filter((each) => !paired.has(each));
    const free = listings.filter((each) => !taken.has(each));
    const offered = Map.groupBy(free, keyOf);
    for (const [key, wanting] of Map.groupBy(waiting, keyOf)) {
      const found = offered.get(key);
      if (!found) continue;
      const isSure = found.length === 1 && wanting.length === 1;
      for (const program of wanting) paired.set(program, isSure ? found[0] : null);
    }
  }
  return paired;
}

/** @param {Text} file */
function stem({ path }) {
  return path.replace(SUFFIXES, "");
}

/** @param {Text} file */
function bareName(file) {
  return stem(file).replace(/.*\//, "").toLowerCase();
}
