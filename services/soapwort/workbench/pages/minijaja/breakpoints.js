/** Breakpoints are kept as text, such as "6 12", so that a link holds them. */

/** @param {string} text */
export function numbersIn(text) {
  return (text.match(/\b\d{1,9}\b/g) ?? []).map(Number);
}

/** @param {string} text @param {number} number */
export function toggled(text, number) {
  const numbers = new Set(numbersIn(text));
  if (!numbers.delete(number)) numbers.add(number);
  return [...numbers].sort((a, b) => a - b).join(" ");
}

/**
 * Breakpoints follow their lines through an edit, and go when their lines do.
 * @param {string} text @param {string} before @param {string} after
 */
export function followed(text, before, after) {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) head++;
  let tail = 0;
  while (tail < shorter - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const follow = (/** @type {number} */ line) => {
    if (line > old.length - tail) return line + now.length - old.length;
    return line <= now.length - tail ? line : [];
  };
  return numbersIn(text).flatMap(follow).join(" ");
}
