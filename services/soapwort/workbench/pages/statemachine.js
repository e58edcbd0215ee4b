/** UML state machines, written in Umple. */

import { belongTo } from "./common/belonging.js";
import { prose, tabbed } from "./common/layout.js";
import { Moves } from "./common/moves.js";
import { picture } from "./common/pictures.js";
import { drawFindings } from "./statemachine/findings.js";
import { machineOf, simulator } from "./statemachine/simulator.js";

/** @import {Example, Page} from "../bench/page.js" */
/** @import {Draw} from "../bench/view.js" */

export const summary = "Click an event to send it, and watch the active states move.";

/** @type {Example[]} */
export const examples = [
  { name: "A keyboard: two regions", files: { machine: "statemachines/keyboard.ump" } },
  {
    name: "A garage door: guards",
    files: { machine: "statemachines/garage-door.ump" },
    values: { guards: "isFunctioning=true" },
  },
  {
    name: "A washing machine: time and history",
    files: { machine: "statemachines/washing-machine.ump" },
  },
  {
    name: "Mistakes in a cash machine",
    files: { machine: "statemachines/mistakes.ump" },
    values: { tab: "check" },
  },
];

/** @type {Samples} */
export const samples = {
  all: { machine: { text: "class Lamp { sm { Off { press -> On; } On { } } }" } },
  Simulate: { events: ["press"] },
};

/** @param {Page} page */
export function build(page) {
  const help = prose(
    "Such as `sm { Off { press [ready] / { beep(); } -> On; } On { } }`: a machine, its states, and their events, guards and actions.",
  );
  const editor = page.inputs.editor("machine", "Machine in Umple", {
    rows: 12,
    help,
    program: true,
  });
  belongTo(page.inputs, "machine", { results: ["events", "guards"], names: ["name"] });
  const events = new Moves(page.inputs, "events");
  const name = page.inputs.field("name", "Class or machine, if there are several");
  page.inputs.keep("guards");
  const inputs = [editor.element, name];
  return tabbed(page, ["machine", "name"], inputs, [
    ["run", "Run", simulator(events), { keys: ["events", "guards"], above: events.controls }],
    ["check", "Check", (values, call) => drawFindings(values, call, editor, events)],
    ["diagram", "Diagram", drawDiagram],
  ]);
}

/** With no state lit. A machine that cannot be run can still be drawn. @type {Draw} */
async function drawDiagram(values, call) {
  const { text } = await call("StateMachine.Export", { machine: machineOf(values) });
  return picture("The machine", text);
}
