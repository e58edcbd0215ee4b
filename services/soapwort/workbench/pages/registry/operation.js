/** One of this server's operations: its reference, and a request to edit and send. */

import { replyListing } from "../../bench/messages.js";
import { describe, post } from "../../soap/client.js";
import { Unavailable } from "../../soap/failures.js";
import { asCurl } from "../../soap/snippets.js";
import { writeRequest } from "../../soap/writer.js";
import { button, columns, fill, h, row } from "../../ui/dom.js";
import { Editor } from "../../ui/editor.js";
import { copyButton } from "../../ui/files.js";
import { notice } from "../../ui/notices.js";
import { paragraphs, reference } from "./reference.js";
import { sampleOf } from "./samples.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Operation, Service} from "../../soap/schema.js" */

const OURS = /^uddi:soapwort\.invalid:([a-z]+):service$|^(uddi\/(?:inquiry|publication|security))$/;
// Their requests hold passwords and tokens, which must stay out of links and storage.
const SECRET = /^uddi\/(publication|security)$/;

/** @param {Page} page */
export function operationPanel(page) {
  const { inputs } = page;
  inputs.keep("operation");
  inputs.keep("request");
  return page.view(["service", "operation"], async (values) => {
    const [, name, port] = OURS.exec(values.service) ?? [];
    if (!(name ?? port)) return null;
    const service = await describe(name ?? port);
    const [first] = service.operations.values();
    const operation = service.operations.get(values.operation) ?? first;
    const options = [...service.operations.keys()].map((each) =>
      h("option", { selected: each === operation.name }, each),
    );
    const menu = h("select", { "aria-label": "Operation" }, options);
    menu.addEventListener("change", () => inputs.set({ operation: menu.value, request: "" }));
    const wsdl = h("a", { href: `${service.path}?wsdl` }, "The WSDL");
    return [
      row(h("label", { class: "field" }, "Operation", menu), wsdl),
      paragraphs(operation.doc),
      sender(page, service, operation, await sampleOf(service, operation)),
      reference(operation),
    ];
  });
}

/** Nothing is sent unasked, or sent again.
 * @param {Page} page @param {Service} service @param {Operation} operation @param {Fields} sample */
function sender({ inputs }, service, operation, sample) {
  const keep = (/** @type {string} */ request) => {
    if (!SECRET.test(service.path)) inputs.set({ request }, true);
  };
  const editor = new Editor("Request", keep, { maxRows: 14, files: false });
  editor.value = inputs.values.request || writeRequest(operation.request, sample);
  const reply = h(
    "div",
    { "aria-live": "polite" },
    notice("note", "Send the request to see its reply."),
  );
  let sending = new AbortController();

  async function send() {
    sending.abort();
    sending = new AbortController();
    const { signal } = sending;
    fill(reply, notice("note", "Waiting for the reply…"));
    try {
      fill(reply, replyListing(await post(service, editor.value, signal), true));
    } catch (error) {
      if (error instanceof Unavailable)
        fill(reply, notice("warning", error.message, " Send it again."));
      else if (!signal.aborted) throw error;
    }
  }

  const go = Object.assign(button("Send", send), { className: "primary" });
  const curl = copyButton("Copy as curl", () => asCurl({ service, request: editor.value }));
  editor.element.querySelector(".row")?.append(row(curl, go));
  return columns(editor.element, reply);
}
