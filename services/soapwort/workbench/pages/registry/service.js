/** A service's entry in the registry. All its text may be a stranger's. */

import { card, code, h } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";

/** @import {Call} from "../../bench/view.js" */

const BUILT_IN = "uddi:soapwort.invalid:platform";

/** @param {Fields} entry */
export function namesOf(entry) {
  return entry.name.map((/** @type {Fields} */ { value }) => value).join(", ");
}

/** Each with the account that saved it, which the registry records and no publisher can choose.
 * @param {string[]} keys @param {Call} call
 * @returns {Promise<{service: Fields, publisher?: string}[]>} */
export async function entriesOf(keys, call) {
  if (keys.length === 0) return [];
  const [{ businessService }, { operationalInfo }] = await Promise.all([
    call("uddi/inquiry.get_serviceDetail", { serviceKey: keys }),
    call("uddi/inquiry.get_operationalInfo", { entityKey: keys }),
  ]);
  // Both replies are in the order of the keys.
  return keys.map((_, at) => ({
    service: businessService[at],
    publisher: operationalInfo[at].authorizedName,
  }));
}

/** @param {string} key @param {Call} call */
export async function drawService(key, call) {
  const [{ service, publisher }] = await entriesOf([key], call);
  /** @type {Fields[]} */
  const bindings = service.bindingTemplates?.bindingTemplate ?? [];
  const about = service.description.map((/** @type {Fields} */ { value }) => h("p", {}, value));
  const more = h(
    "details",
    { open: service.businessKey !== BUILT_IN },
    h(
      "summary",
      {},
      `${counted(bindings.length, "binding")}, in the business `,
      code(service.businessKey),
    ),
    h(
      "div",
      { class: "stack" },
      table("Bindings", bindings, [
        ["Address", ({ accessPoint }) => accessPoint?.value],
        ["WSDL", (binding) => wsdlsOf(binding).map(link), (binding) => wsdlsOf(binding).join("\n")],
        ["Key", ({ bindingKey }) => bindingKey],
      ]),
      table("Categories", service.categoryBag?.keyedReference ?? [], [
        ["Scheme", ({ tModelKey }) => tModelKey],
        ["Value", ({ keyName, keyValue }) => (keyName ? `${keyName} = ${keyValue}` : keyValue)],
      ]),
    ),
  );
  const elsewhere = [
    "This page calls only its own server. To call this service, give its key to ",
    code("soapwort registry call"),
    " or ",
    code("soapwort stubs"),
    ".",
  ];
  const by =
    publisher && h("p", {}, "Published by ", code(publisher), " as ", code(service.serviceKey));
  return [
    card(namesOf(service), null, h("div", { class: "stack" }, by, about, more)),
    service.businessKey !== BUILT_IN && notice("note", elsewhere),
  ];
}

/** @param {Fields} binding @returns {string[]} */
function wsdlsOf({ tModelInstanceDetails }) {
  /** @type {Fields[]} */
  const followed = tModelInstanceDetails?.tModelInstanceInfo ?? [];
  return followed
    .flatMap(({ instanceDetails }) => instanceDetails?.overviewDoc ?? [])
    .flatMap(({ overviewURL }) => overviewURL?.value ?? []);
}

/** @param {string} url */
function link(url) {
  return h(
    "div",
    {},
    /^https?:\/\//.test(url) ? h("a", { href: url, rel: "noreferrer" }, url) : url,
  );
}
