/** A request to start from, for any operation. */

/** @import {Field, Operation, Service, Type} from "../../soap/schema.js" */

/** Those of the registry's own ports, which have no page. @type {Record<string, Samples>} */
const PORTS = {
  Inquiry: {
    find_business: { name: [{ value: "Soapwort" }] },
    find_service: { name: [{ value: "Lexer" }] },
    find_binding: { serviceKey: "uddi:soapwort.invalid:lexer:service" },
    find_tModel: { name: { value: "Lexer" } },
    get_businessDetail: { businessKey: ["uddi:soapwort.invalid:platform"] },
    get_serviceDetail: { serviceKey: ["uddi:soapwort.invalid:lexer:service"] },
    get_tModelDetail: { tModelKey: ["uddi:soapwort.invalid:lexer:binding"] },
    get_operationalInfo: { entityKey: ["uddi:soapwort.invalid:platform"] },
  },
  Publication: { all: { authInfo: "?" } },
  Security: {},
};

/** @param {Service} service @param {Operation} operation */
export async function sampleOf(service, { name, request }) {
  /** @type {Samples} */
  const samples =
    PORTS[service.name] ?? (await import(`../${service.name.toLowerCase()}.js`)).samples;
  return filled(request.type, { ...samples.all, ...samples[name] });
}

/** @param {Type} type @param {Fields} known @returns {Fields} */
function filled(type, known) {
  const fields = (type.fields ?? []).filter((each) => each.required || each.name in known);
  return Object.fromEntries(fields.map((each) => [each.name, known[each.name] ?? blank(each)]));
}

/** @param {Field} field */
function blank({ type, repeated }) {
  const value = type.fields ? filled(type, {}) : (type.choices[0] ?? "?");
  return repeated ? [value] : value;
}
