/** Thompson's construction, the subset construction, minimisation and state elimination, by steps. */

import { code, columns } from "../../ui/dom.js";
import { listing } from "../../ui/listing.js";
import { stepper } from "../../ui/stepper.js";
import { table } from "../../ui/table.js";
import { setOf } from "../../ui/words.js";
import { blocksText, leavingOut, stepRefinement } from "../common/refinement.js";
import { edgesOf } from "./labels.js";
import { givenPicture, languageOf, picture, tooLargeToList, transitionTable } from "./machines.js";

/** @import {Call, Draw} from "../../bench/view.js" */

const MAX_EXPLAINED = 300;

/** @type {Draw} */
export async function drawNfa(values, call) {
  const { automaton, fragments, tooLarge } = await convert(values, call, "nfa");
  if (tooLarge) return tooLarge;
  const drawn = await givenPicture(values, call, "NFA");
  const show = (/** @type {number} */ step) => {
    const newest = fragments[step];
    const built = /** @type {Fields[]} */ (fragments.slice(0, step + 1));
    const edges = built.flatMap(({ transitions }) => transitions);
    drawn.reveal(newest ? { nodes: built.flatMap(({ start, end }) => [start, end]), edges } : null);
    drawn.light(
      newest
        ? { nodes: [newest.start, newest.end], edges: newest.transitions.flatMap(edgesOf) }
        : {},
    );
    if (!newest) return "Thompson's construction is complete. Play it, or step back through it.";
    return [
      `The ${newest.rule} `,
      code(newest.regex),
      ` leads from ${newest.start} to ${newest.end}.`,
    ];
  };
  const steps = fragments.length > 0 && stepper(fragments.length + 1, show);
  return [steps, drawn, transitionTable(automaton)];
}

/** @type {Draw} */
export async function drawDfa(values, call) {
  const { automaton, subsetSteps: steps, tooLarge } = await convert(values, call, "dfa", true);
  if (tooLarge) return tooLarge;
  const [source, drawn] = await Promise.all([
    givenPicture(values, call, "NFA"),
    picture(call, "DFA", automaton),
  ]);
  const working = table("Subset construction", steps, [
    ["State", (step) => step.source ?? "start"],
    ["On", (step) => step.label],
    ["Move", (step) => setOf(step.move)],
    ["ε-closure", (step) => setOf(step.closure)],
    ["Goes to", (step) => `${step.target ?? "no state"}${step.discovered ? " (new)" : ""}`],
  ]);
  const show = (/** @type {number} */ at) => {
    const step = steps[at];
    const edges = steps.slice(0, at + 1);
    drawn.reveal(step ? { nodes: edges.map((/** @type {Fields} */ e) => e.target), edges } : null);
    drawn.light(step ? { nodes: [step.target], edges: edgesOf(step) } : {});
    source.light({ nodes: step?.closure });
    working.mark(at);
    return step
      ? subsetCaption(step, automaton.states)
      : "The subset construction is complete. Play it, or step back.";
  };
  const controls = steps.length > 0 && stepper(steps.length + 1, show);
  return [
    controls,
    columns(source, drawn),
    columns(controls && working, transitionTable(automaton)),
  ];
}

/** @param {Fields} step @param {Fields[]} states Those of the DFA. */
function subsetCaption({ source, label, move, closure, target, discovered }, states) {
  const lead =
    source === null
      ? `The ε-closure of the start is ${setOf(closure)}`
      : [
          [`From ${source} on `, code(label)],
          ` the NFA reaches ${setOf(move)}, whose ε-closure is ${setOf(closure)}`,
        ];
  const hopeless = ". No word is accepted from there, so";
  if (target === null) return [lead, `${hopeless} the DFA has no ${source ? "move" : "states"}.`];
  const isDead = states.some(({ name, members }) => name === target && !members.length);
  if (isDead) return [lead, `${hopeless} it is the dead state, ${target}.`];
  return [lead, `: ${discovered ? "a new state, " : ""}${target}.`];
}

/** @type {Draw} */
export async function drawMinimal(values, call) {
  const { automaton, rounds, subsetSteps, tooLarge } = await convert(values, call, "minimal", true);
  if (tooLarge) return tooLarge;
  const drawn = await picture(call, "Minimal DFA", automaton);
  if (!rounds.length) return [drawn, transitionTable(automaton)];
  // With no subset construction, the DFA was given, and the rounds use its own names.
  const isGiven = !subsetSteps.length;
  const { automaton: dfa } = await convert(values, call, isGiven ? "nfa" : "dfa");
  const source = await (isGiven ? givenPicture(values, call, "DFA") : picture(call, "DFA", dfa));
  if (!rounds[0].blocks.length)
    return [columns(isGiven && source, drawn), transitionTable(automaton)];
  const opening = openingSteps(dfa?.states ?? [], rounds[0].blocks);
  const refinement = { rounds, opening, states: automaton.states };
  const { controls, working } = stepRefinement(refinement, source, drawn);
  return [controls, columns(source, drawn), columns(working, transitionTable(automaton))];
}

/** @param {Fields[]} states Those of the DFA. @param {Fields[]} blocks Those of the first round. */
function openingSteps(states, blocks) {
  const kept = new Set(blocks.flatMap((block) => block.states));
  const useless = states.map(({ name }) => name).filter((name) => !kept.has(name));
  const lit = blocks.flatMap((block) => (block.accepting ? block.states : []));
  const lead =
    blocks.length > 1
      ? "Accepting states are separated from the rest"
      : "These states all accept, so they begin as one block";
  return [
    ...leavingOut(useless, "no accepted word passes through"),
    { round: 0, lit, caption: `${lead}: ${blocksText(blocks)}.` },
  ];
}

/** @type {Draw} */
export async function drawRegex(values, call) {
  const language = languageOf(values.language, values);
  const order = values.order
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  const { regex, steps } = await call("Automata.ToRegex", { language, explain: true, order });
  const arrows = /** @type {Fields[]} */ (steps).flatMap(({ removed, edges }) =>
    edges.map((/** @type {Fields} */ edge) => ({ removed, ...edge })),
  );
  return [
    listing("Regex", regex, "regex.txt"),
    await pictureWith(values, call, steps.at(-1)?.removed),
    table("State elimination", arrows, [
      ["After removing", (arrow) => arrow.removed ?? "nothing"],
      ["From", (arrow) => arrow.source],
      ["To", (arrow) => arrow.target],
      ["Label", (arrow) => arrow.regex],
    ]),
  ];
}

/** @type {Draw} */
export async function drawGrammar(values, call) {
  const language = languageOf(values.language, values);
  const { text, variables } = await call("Automata.ToRegularGrammar", {
    language,
    linear: values.linear,
  });
  return [
    listing("Grammar", text, "grammar.rg"),
    await pictureWith(values, call, variables.at(-1)?.state),
    table("Variables", variables, [
      ["Variable", (variable) => variable.name],
      ["State", (variable) => variable.state],
    ]),
  ];
}

/**
 * The automaton that has this state. It is the given one, or else a regex's minimal DFA.
 * @param {Values} values @param {Call} call @param {string | null | undefined} state
 */
async function pictureWith(values, call, state) {
  if (!state) return null;
  const { automaton: given, tooLarge } = await convert(values, call, "nfa");
  if (tooLarge) return null;
  const isGiven = given.states.some((/** @type {Fields} */ { name }) => name === state);
  if (isGiven) return givenPicture(values, call, "The automaton");
  const minimal = await convert(values, call, "minimal");
  return minimal.tooLarge ?? picture(call, "Minimal DFA", minimal.automaton);
}

/**
 * The size is asked first, because the steps of a large construction would be megabytes.
 * @param {Values} values @param {Call} call @param {string} to @returns {Promise<Fields>}
 */
async function convert(values, call, to, mayBeComplete = false) {
  const language = languageOf(values.language, values);
  const sizeOf = async (/** @type {string} */ form) =>
    (await call("Automata.Convert", { language, to: form, summaryOnly: true })).stateCount;
  const size = await sizeOf(to);
  const tooLarge = tooLargeToList(size, "convert");
  if (tooLarge) return { tooLarge };
  const largest = to === "minimal" ? await sizeOf("dfa") : size;
  const complete = mayBeComplete && Boolean(values.complete);
  return call("Automata.Convert", { language, to, explain: largest <= MAX_EXPLAINED, complete });
}
