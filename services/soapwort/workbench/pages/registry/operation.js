/** One of this server's operations: its reference, and a request that follows the page's link. */

import { describe } from "../../soap/client.js";
import { writeRequest } from "../../soap/writer.js";
import { h, row } from "../../ui/dom.js";
import { draftOf, goingTo, isSecret, keepDraft } from "./drafts.js";
import { paragraphs, reference } from "./reference.js";
import { sampleOf } from "./samples.js";
import { sender } from "./sender.js";

/** @import {Inputs} from "../../bench/inputs.js" */
/** @import {Page} from "../../bench/page.js" */
/** @import {Service} from "../../soap/schema.js" */

const OURS = /^uddi:soapwort\.invalid:([a-z]+):service$|^(uddi\/(?:inquiry|publication|security))$/;
const SECRET_HELP = "It may hold a password, so no link has it, and a reload forgets it.";

/** The keys `service` and `operation` must have been set before `request` is. @param {Page} page */
export function operationPanel(page) {
  const { inputs } = page;
  /** @type {(request: string) => void} */
  let follow = () => {};
  inputs.keep("operation");
  inputs.keep("request", "", (request) => follow(request));
  return page.view(["service", "operation"], async (values) => {
    const [, name, port] = OURS.exec(values.service) ?? [];
    if (!(name ?? port)) return null;
    const service = await describe(name ?? port);
    const [first] = service.operations.values();
    const operation = service.operations.get(values.operation) ?? first;
    const sample = writeRequest(operation.request, await sampleOf(service, operation));
    if (!isChosen(inputs, values)) return null;
    const made = linkedSender(inputs, values, service, operation.name, sample);
    follow = made.follow;
    const options = [...service.operations.keys()].map((each) =>
      h("option", { selected: each === operation.name }, each),
    );
    const menu = h("select", { "aria-label": "Operation" }, options);
    menu.addEventListener("change", () => inputs.set(goingTo(values.service, menu.value)));
    const wsdl = h("a", { href: `${service.path}?wsdl` }, "The WSDL");
    return [
      row(h("label", { class: "field" }, "Operation", menu), wsdl),
      paragraphs(operation.doc),
      made,
      reference(operation),
    ];
  });
}

/** An editor outlasts the choice of another operation until that is drawn. @param {Inputs} inputs @param {Values} values */
function isChosen(inputs, { service, operation }) {
  return inputs.values.service === service && inputs.values.operation === operation;
}

/**
 * The link holds an edited request, and stands for the sample if it holds none.
 * @param {Inputs} inputs @param {Values} values @param {Service} service @param {string} name @param {string} sample
 */
function linkedSender(inputs, values, service, name, sample) {
  const secret = isSecret(values.service);
  let isEditing = false;

  /** @param {string} text */
  function onEdit(text) {
    const request = text === sample ? "" : text;
    keepDraft(values.service, name, request);
    if (!isChosen(inputs, values)) return;
    isEditing = true;
    inputs.set({ request: secret ? "" : request }, true);
    isEditing = false;
  }

  /** @param {string} request */
  function textFor(request) {
    if (request) keepDraft(values.service, name, request);
    return (secret ? draftOf(values.service, name) : request) || sample;
  }

  /** @param {string} request */
  function follow(request) {
    if (!isEditing && isChosen(inputs, values)) made.show(textFor(request));
  }

  const first = textFor(inputs.values.request);
  const made = sender(service, sample, first, onEdit, secret ? SECRET_HELP : undefined);
  return Object.assign(made, { follow });
}
