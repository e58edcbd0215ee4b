/** Sending a Mealy or a Moore machine, and showing one. */

import { counted } from "../../ui/words.js";
import { exportedPicture } from "../common/pictures.js";

/** @import {Call} from "../../bench/view.js" */

export const MACHINE_KEYS = ["machine", "literal"];
/** @type {Values} */
export const KINDS = { mealy: "Mealy machine", moore: "Moore machine" };

/** @param {string} text @param {Values} values */
export function machineOf(text, { literal }) {
  return { text, splitCommas: literal ? false : null };
}

/** Only a machine that an operation made tells its kind. @param {Call} call @param {Fields} machine @returns {Promise<string>} */
export async function kindOf(call, machine) {
  return (await call("Automata.MinimizeTransducer", { machine })).machine.kind;
}

/** @param {Call} call @param {string} title @param {Fields} machine */
export function machinePicture(call, title, machine) {
  return exportedPicture(call, title, "Automata.ExportTransducer", { machine });
}

/** @param {Call} call @param {string} title @param {Fields} built As in a reply. */
export function builtPicture(call, title, { text, states }) {
  return machinePicture(call, `${title}: ${counted(states.length, "state")}`, { text });
}
