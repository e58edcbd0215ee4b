/** The label of a move in a reply: a character, an escape or a class, which a RegExp reads alike. */

// A picture lists the members of a class this small.
const MAX_LISTED = 4;
const CHARACTER = String.raw`\\x..|\\u\{\w+\}|\\u....|\\.|.`;
const MEMBER = new RegExp(`(${CHARACTER})(?:-(${CHARACTER}))?`, "gsu");

/** A move as a picture writes it, which may be as several. @param {Fields} move */
export function edgesOf({ source, target, label }) {
  return listed(label ?? "ε").map((each) => ({ source, target, label: each }));
}

/** @param {string} label @param {string} letter */
export function reads(label, letter) {
  return isCharacter(label) ? label === letter : new RegExp(`^${label}$`, "u").test(letter);
}

/** The labels as one text that reads as an alphabet. @param {string[]} labels */
export function alphabetOf(labels) {
  const written = labels.map((label) =>
    isCharacter(label) && !/[\p{L}\p{N}]/u.test(label) ? `\\${label}` : label,
  );
  return [...new Set(written)].sort().join("");
}

/** @param {string} label @returns {string[]} */
function listed(label) {
  if (isCharacter(label) || !/^\[(?!\^|\\s)/.test(label)) return [label];
  const members = [];
  for (const [, low, high] of label.slice(1, -1).matchAll(MEMBER)) {
    if (high && !(isCharacter(low) && isCharacter(high))) return [label];
    members.push(...(high ? firstOfRange(low, high) : [low.replace(/^\\([[\]^-])$/, "$1")]));
  }
  return members.length > MAX_LISTED ? [label] : members;
}

/** Enough of them to tell whether they can be listed. @param {string} low @param {string} high */
function firstOfRange(low, high) {
  const [first, last] = [low, high].map((each) => each.codePointAt(0) ?? 0);
  const length = Math.min(last - first, MAX_LISTED) + 1;
  return Array.from({ length }, (_, at) => String.fromCodePoint(first + at));
}

/** @param {string} label */
function isCharacter(label) {
  return [...label].length === 1;
}
