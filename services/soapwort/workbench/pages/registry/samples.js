/** A request to start from, for any operation. */

/** @import {Field, Operation, Service, Type} from "../../soap/schema.js" */

const PROGRAM = "class C { main { writeln(6 * 7); } }";
const GRAMMAR = { text: "S -> a S b | ε" };
const LANGUAGE = { regex: "(a|b)*abb" };

/** Values by service and field. A field that has one is sent even if it is optional.
 * @type {Record<string, Fields>} */
const SAMPLES = {
  Automata: {
    language: LANGUAGE,
    left: LANGUAGE,
    reference: LANGUAGE,
    right: { regex: "(a|b)*bb" },
    submissions: [{ id: "first", language: { regex: "[ab]*abb" } }],
    regex: "ab+",
    text: "cabbage",
    words: ["babb", "ab"],
    alphabet: "ab",
    length: 5,
  },
  Calculator: { expression: "2^100" },
  Graph: { graph: { text: "a -> b -> c" } },
  Lexer: { lexer: { builtin: "minijaja" }, text: "x += 1;" },
  MiniJaJa: {
    source: PROGRAM,
    submissions: [{ id: "first", source: PROGRAM }],
    expected: { output: "42\n" },
  },
  "MiniJaJa.RunJajaCode": { code: "init\npush(42)\nwriteln\njcstop" },
  Parser: {
    grammar: GRAMMAR,
    left: GRAMMAR,
    reference: GRAMMAR,
    right: { text: "S -> a S | b" },
    submissions: [{ id: "first", grammar: GRAMMAR }],
    text: "a a b b",
    transformations: ["chomskyNormalForm"],
    answer: { text: "FIRST(S) = {a, ε}\nFOLLOW(S) = {b, $}" },
  },
  "Parser.CheckTable": { answer: { text: "M[S, a] = a S b" } },
  Petri: { net: { text: "marking 2 a\nt: a -> b" }, sequence: ["t"], marking: "2 b" },
  Pushdown: {
    machine: { text: "start p\naccept q\np a ε -> p A\np b A -> q ε\nq b A -> q ε" },
    words: ["aab", "abb"],
    grammar: GRAMMAR,
    source: "Lamp{Watts=60}",
  },
  Quilt: { program: "sew(a, turn(b))" },
  Scheduler: {
    processes: [
      { name: "A", burst: 5 },
      { name: "B", burst: 2 },
    ],
  },
  Semaphores: { program: "sem s = 1\nTask A: P(s); cs; V(s)\nTask B: P(s); cs" },
  StateMachine: { machine: { text: "class Lamp { sm { Off { press -> On; } On { } } }" } },
  "StateMachine.Simulate": { events: ["press"] },
  "Inquiry.find_business": { name: [{ value: "Soapwort" }] },
  "Inquiry.find_service": { name: [{ value: "Lexer" }] },
  "Inquiry.find_binding": { serviceKey: "uddi:soapwort.invalid:lexer:service" },
  "Inquiry.find_tModel": { name: { value: "Lexer" } },
  "Inquiry.get_businessDetail": { businessKey: ["uddi:soapwort.invalid:platform"] },
  "Inquiry.get_serviceDetail": { serviceKey: ["uddi:soapwort.invalid:lexer:service"] },
  "Inquiry.get_tModelDetail": { tModelKey: ["uddi:soapwort.invalid:lexer:binding"] },
  "Inquiry.get_operationalInfo": { entityKey: ["uddi:soapwort.invalid:platform"] },
  Publication: { authInfo: "?" },
};

/** @param {Service} service @param {Operation} operation */
export function sampleOf(service, { name, request }) {
  return filled(request.type, { ...SAMPLES[service.name], ...SAMPLES[`${service.name}.${name}`] });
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
