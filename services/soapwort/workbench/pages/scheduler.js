/** Processes on one processor, under each policy. */

import { button, h, row } from "../ui/dom.js";
import { table } from "../ui/table.js";
import { counted } from "../ui/words.js";
import { numberOf, prose, tabbed } from "./common/layout.js";
import { callWithExtras, picture } from "./common/pictures.js";

/** @import {Inputs} from "../bench/inputs.js" */
/** @import {Example, Page} from "../bench/page.js" */
/** @import {Call, Draw} from "../bench/view.js" */

export const summary = "List some processes, and see who waits under each policy.";

/** @type {Example[]} */
export const examples = [
  { name: "Staggered arrivals", files: { text: "scheduling/staggered.txt" } },
  {
    name: "The convoy effect",
    files: { text: "scheduling/convoy.csv" },
    values: { policy: "fcfs" },
  },
  {
    name: "A small quantum, and costly switches",
    files: { text: "scheduling/staggered.txt" },
    values: { quantum: "1", contextSwitch: "0.5" },
  },
];

const POLICIES = {
  roundRobin: "Round robin",
  fcfs: "First come, first served",
  sjf: "Shortest job first",
  srtf: "Shortest remaining time",
};
const TIME = { type: "number", min: 0, step: "any" };

/** @type {Samples} */
export const samples = {
  all: {
    processes: [
      { name: "A", burst: 5 },
      { name: "B", burst: 2 },
    ],
  },
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const help = prose(
    "Headings, then a row for each, typed or pasted from a spreadsheet:`\nname arrival burst\nedit 1       2`",
  );
  const controls = [
    inputs.editor("text", "Processes", { rows: 8, maxRows: 14, help }).element,
    row(inputs.choice("policy", "Policy", POLICIES)),
    row(
      inputs.field("quantum", "Quantum", "4", TIME),
      inputs.field("contextSwitch", "Context switch", "0", TIME),
    ),
  ];
  return tabbed(page, ["text", "quantum", "contextSwitch"], controls, [
    ["schedule", "Schedule", drawSchedule, { keys: ["policy"] }],
    ["compare", "Compare the policies", (values, call) => drawComparison(values, call, inputs)],
  ]);
}

/** @param {Values} values @param {string} policy */
function requestOf({ text, quantum, contextSwitch }, policy) {
  const turn = policy === "roundRobin" ? numberOf(quantum) : null;
  return { text, policy, quantum: turn, contextSwitch: numberOf(contextSwitch) };
}

/** @type {Draw} */
async function drawSchedule(values, call) {
  const request = requestOf(values, values.policy);
  const extras = { export: "svg", explain: true };
  const result = await callWithExtras(call, "Scheduler.Schedule", request, extras);
  const mean = {
    name: "Mean",
    waiting: rounded(result.meanWaiting),
    response: rounded(result.meanResponse),
    turnaround: rounded(result.meanTurnaround),
    completion: rounded(result.meanCompletion),
  };
  const switches = counted(result.switches, "context switch", "context switches");
  const end = `Done at ${result.finish}, after ${switches}.`;
  return [
    picture("Gantt chart", result.picture),
    h("p", {}, `${end} Processes ran ${percent(result.utilization)} of the time.`),
    table(
      "Times",
      [...result.outcomes, mean],
      [
        ["Process", (each) => each.name],
        ["Arrival", (each) => each.arrival],
        ["Burst", (each) => each.burst],
        ["Waiting", (each) => each.waiting],
        ["Response", (each) => each.response],
        ["Turnaround", (each) => each.turnaround],
        ["Completion", (each) => each.completion],
      ],
    ),
    table("Slices", result.slices, [
      ["From", (each) => each.start],
      ["To", (each) => each.end],
      ["Processor", doing],
      ["Ready queue", ({ ready }) => (result.picture ? ready.join(", ") : "not listed")],
    ]),
  ];
}

/** @param {Values} values @param {Call} call @param {Inputs} inputs */
async function drawComparison(values, call, inputs) {
  /** @type {Fields[]} */
  const results = [];
  for (const [policy, title] of Object.entries(POLICIES)) {
    const request = { ...requestOf(values, policy), summaryOnly: true };
    results.push({ policy, title, ...(await call("Scheduler.Schedule", request)) });
  }
  const starred = (/** @type {string} */ field) => {
    const least = Math.min(...results.map((each) => each[field]));
    return (/** @type {Fields} */ each) =>
      each[field] === least
        ? h("strong", { class: "least" }, rounded(least))
        : rounded(each[field]);
  };
  return [
    table("Means", results, [
      [
        "Policy",
        ({ policy, title }) => button(title, () => inputs.set({ policy, tab: "schedule" })),
      ],
      ["Waiting", starred("meanWaiting")],
      ["Response", starred("meanResponse")],
      ["Turnaround", starred("meanTurnaround")],
      ["Switches", starred("switches")],
      ["Busy", ({ utilization }) => percent(utilization)],
    ]),
    h("p", { class: "help" }, "A star marks the least in its column."),
  ];
}

/** @param {Fields} slice */
function doing({ activity, process }) {
  return activity === "switch" ? `switch to ${process}` : (process ?? "idle");
}

/** @param {number} mean */
function rounded(mean) {
  return Number(mean.toFixed(3));
}

/** @param {number} share */
function percent(share) {
  return `${Number((100 * share).toFixed(1))}%`;
}
