/** The stack of quadruplets, top first, with what the last move did to it. */

import { h } from "../../ui/dom.js";
import { table } from "../../ui/table.js";

const MAX_NAMED = 6;

/** @param {Fields} stop @param {Fields} before */
export function drawStack(stop, before) {
  /** @type {Fields[][]} */
  const [now, old] = [stop.quadruplets, before.quadruplets];
  /** @type {Fields[]} */
  const entries = now.map((entry, at) => ({ ...entry, change: changeAt(at, now, old) })).reverse();
  const drawn = table(
    "Stack, top first",
    entries,
    [
      ["Name", ({ name }) => name ?? "ω"],
      ["Value", ({ value }) => value],
      ["Object", ({ kind }) => kind],
      ["Sort", ({ sort }) => sort ?? "ω"],
      ["Change", ({ change }) => change && h("mark", {}, change)],
    ],
    { empty: "Empty." },
  );
  // A variable of the class can change many pages under the top.
  drawn.mark(entries.findIndex(({ change }) => change));
  drawn.mark(null);
  drawn.classList.add("quadruplets");
  const popped = old.slice(now.length).reverse();
  const names = popped.slice(0, MAX_NAMED).map(({ name, value }) => name ?? value);
  if (popped.length > MAX_NAMED) names.push("…");
  if (popped.length) drawn.append(h("p", {}, h("mark", {}, `Popped: ${names.join(", ")}`)));
  return drawn;
}

/** @param {number} at @param {Fields[]} now @param {Fields[]} old */
function changeAt(at, now, old) {
  if (isSame(now[at], old[at])) return null;
  const isSwapped = (/** @type {number} */ other) =>
    isSame(now[at], old[other]) && isSame(now[other], old[at]);
  if (isSwapped(at - 1) || isSwapped(at + 1)) return "swapped";
  return now[at].name && now[at].name === old[at]?.name ? `was ${old[at].value}` : "new";
}

/** @param {Fields | undefined} one @param {Fields | undefined} other */
function isSame(one, other) {
  return one && other && one.name === other.name && one.value === other.value;
}
