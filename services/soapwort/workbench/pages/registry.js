/** Search the registry, and try any operation of the services that it lists here. */

import { button, card, h, row } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { goingTo } from "./registry/drafts.js";
import { operationPanel } from "./registry/operation.js";
import { drawService, entriesOf, namesOf } from "./registry/service.js";
import { servicesAbout } from "./registry/topics.js";

/** @import {Example, Page} from "../bench/page.js" */
/** @import {Call} from "../bench/view.js" */

export const summary = "Find a service, read its operations, and send it a request of your own.";

/** @type {Example[]} */
export const examples = [
  {
    name: "Run a program",
    values: { service: "uddi:soapwort.invalid:minijaja:service", operation: "Run" },
  },
  {
    name: "Compare two regexes",
    values: { service: "uddi:soapwort.invalid:automata:service", operation: "Compare" },
  },
  {
    name: "Ask the registry itself",
    values: { service: "uddi/inquiry", operation: "find_service" },
  },
];

const PAGE_ROWS = 20;
const PORTS = {
  "uddi/inquiry": "Inquiry",
  "uddi/publication": "Publication",
  "uddi/security": "Security",
};

/** @param {Page} page */
export function build(page) {
  const { inputs } = page;
  const search = inputs.field("search", "Search", "", {
    type: "search",
    placeholder: "a name or a topic",
  });
  search.addEventListener("input", () => inputs.set({ first: "1" }, true));
  inputs.keep("first", "1");
  inputs.keep("service");
  const found = page.view(["search", "first"], (values, call) => drawFound(page, values, call));
  const ports = Object.entries(PORTS).map(([path, name]) => choice(page, path, name));
  const chosen = page.view(["service"], ({ service }, call) =>
    service && !Object.hasOwn(PORTS, service) ? drawService(service, call) : null,
  );
  const sides = page.layout(
    [search, found, card("The registry's own ports", null, h("div", { class: "menu" }, ports))],
    [chosen, operationPanel(page)],
  );
  inputs.watch("service", (key) => {
    for (const each of sides.querySelectorAll("[data-key]")) {
      each.ariaPressed = String(each.getAttribute("data-key") === key);
    }
  });
  return sides;
}

/** @param {Page} page @param {Values} values @param {Call} call */
async function drawFound(page, { search, first }, call) {
  const listHead = Number(first) || 1;
  const { listDescription, serviceInfos } = await call("uddi/inquiry.find_service", {
    maxRows: PAGE_ROWS,
    listHead,
    findQualifiers: { findQualifier: ["approximateMatch", "caseInsensitiveMatch"] },
    name: namesFor(search).map((value) => ({ value })),
  });
  const total = listDescription?.actualCount ?? 0;
  const turn = (/** @type {number} */ by) => () => page.inputs.set({ first: `${listHead + by}` });
  const pager = row(
    listHead > 1 && button("‹", turn(-PAGE_ROWS), "Previous page"),
    listHead + PAGE_ROWS <= total && button("›", turn(PAGE_ROWS), "Next page"),
  );
  const keys = (serviceInfos?.serviceInfo ?? []).map((/** @type {Fields} */ s) => s.serviceKey);
  const entries = (await entriesOf(keys, call)).map(({ service, publisher }) =>
    choice(page, service.serviceKey, [
      namesOf(service),
      publisher && h("span", { class: "help" }, ` published by ${publisher}`),
      !service.bindingTemplates && h("span", { class: "help" }, ", with no address now"),
    ]),
  );
  return card(counted(total, "service"), pager, h("div", { class: "menu" }, entries));
}

/** A service may have any one of them. A blank stands for anything, as in "hello service". @param {string} search */
function namesFor(search) {
  const words = search
    .trim()
    .replace(/[\\%_]/g, "\\$&")
    .split(/\s+/);
  return [`%${words.join("%")}%`, ...servicesAbout(search)];
}

/** @param {Page} page @param {string} key @param {Content} name */
function choice({ inputs }, key, name) {
  const made = button(name, () => inputs.set(goingTo(key)));
  made.dataset.key = key;
  made.ariaPressed = String(key === inputs.values.service);
  return made;
}
