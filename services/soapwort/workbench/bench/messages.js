/** The SOAP messages behind what a page shows, and programs that make the same calls. */

import { asCurl, asPython } from "../soap/snippets.js";
import { showDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { listing } from "../ui/listing.js";
import { tabs } from "../ui/tabs.js";

/** @import {Exchange} from "../soap/client.js" */

const LONGEST_INDENTED = 200_000;

/** @param {Exchange[]} exchanges */
export function showMessages(exchanges) {
  const options = exchanges.map(({ service, operation }, value) =>
    h("option", { value }, `${value + 1}. ${service.name}: ${operation}`),
  );
  const menu = h("select", { "aria-label": "Call" }, options);
  const body = h("div", {}, "The results in sight have made no call.");
  const show = () => fill(body, panels(exchanges[Number(menu.value)]));
  menu.addEventListener("change", show);
  if (exchanges.length) show();
  showDialog("SOAP messages", exchanges.length > 0 && menu, body);
}

/** A reply, with a switch between indented and as it came. @param {string} text */
export function replyListing(text, indent = false) {
  const holder = h("div");
  const box = h("input", { type: "checkbox", checked: indent && text.length < LONGEST_INDENTED });
  const toggle = text.length < LONGEST_INDENTED && h("label", { class: "toggle" }, box, "Indent");
  const show = () =>
    fill(holder, listing("Reply", box.checked ? indented(text) : text, "reply.xml", toggle));
  box.addEventListener("change", () => {
    show();
    box.focus();
  });
  return show();
}

/** @param {Exchange} exchange */
function panels(exchange) {
  const made = tabs(
    "Messages",
    [
      ["request", "Request", listing("Request", exchange.request, "request.xml")],
      ["reply", "Reply", replyListing(exchange.reply)],
      ["python", "Python", listing("Python", asPython(exchange), "call.py")],
      ["curl", "curl", listing("curl", asCurl(exchange), "call.sh")],
    ],
    (name) => made.show(name),
  );
  return made;
}

/** The server escapes every < and > of a text, so those that are left are tags'. @param {string} xml */
function indented(xml) {
  let depth = 0;
  return xml.replace(/<([^\s>/?]+)[^>]*(?<!\/)>[^<]*<\/\1>|<[^>]*>/g, (part, leaf) => {
    const closes = part.startsWith("</");
    if (closes) depth -= 1;
    const line = `${"  ".repeat(Math.max(0, depth))}${part}\n`;
    if (!(leaf || closes || /[/?]>$/.test(part))) depth += 1;
    return line;
  });
}
