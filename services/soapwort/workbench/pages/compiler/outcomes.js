/** What CheckCompiler finds, in the page's words. */

import { badge } from "../../ui/notices.js";

/** @type {Record<string, [short: string, sentence: string]>} */
const OUTCOMES = {
  same: ["same", "The listing does what the program does."],
  rightlyRefused: ["rightly refused", "The program has an error, and rightly has no listing."],
  different: ["different", "The listing does not do what the program does."],
  wronglyRefused: ["wrongly refused", "The program is valid, but it has no listing."],
  wronglyAccepted: ["wrongly accepted", "The program has an error, so it must get no listing."],
  unreadable: ["unreadable", "The listing cannot be read."],
  overran: ["overran", "The program ends, but the listing was stopped at a limit."],
  undecided: ["undecided", "The program itself cannot be run to its end."],
  notGraded: ["not tested", "The server could not finish this test."],
};

/** Whether the test tells nothing of the compiler. @param {Fields} grade */
export function isOpen({ outcome = "notGraded" }) {
  return outcome === "undecided" || outcome === "notGraded";
}

/** @param {Fields} grade */
export function outcomeBadge(grade) {
  const [short] = OUTCOMES[grade.outcome ?? "notGraded"];
  return isOpen(grade) ? short : badge(grade.verdict === "correct", short);
}

/** @param {Fields} grade */
export function outcomeSentence({ outcome }) {
  return OUTCOMES[outcome][1];
}
