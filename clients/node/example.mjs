// Finds MiniJaJa in a Soapwort registry, runs a program, and catches a typed fault.

import soap from "soap";

// Any account may publish a service called MiniJaJa, but not in this business.
const BUILT_IN_BUSINESS = "uddi:soapwort.invalid:platform";

const PROGRAM = 'class C { main { write("Grüße, 世界 🌼 "); writeln(6 * 7); } }';
const MISTAKE = "class C { main { writeln(total); } }";

const client = (address) => soap.createClientAsync(`${address}?wsdl`, { preserveWhitespace: true });

/** The addresses of a built-in service. */
async function find(registry, name) {
  const [found] = await registry.find_serviceAsync({
    attributes: { businessKey: BUILT_IN_BUSINESS },
    name,
  });
  const serviceKey = found?.serviceInfos?.serviceInfo[0].attributes.serviceKey;
  if (!serviceKey) return [];
  const [detail] = await registry.get_serviceDetailAsync({ serviceKey });
  return (detail.businessService[0].bindingTemplates?.bindingTemplate ?? [])
    .map((binding) => binding.accessPoint)
    .filter((point) => point.attributes?.useType === "endPoint")
    .map((point) => point.$value);
}

/** A replica that crashed stays listed for a while, so take the first that answers. */
async function bind(addresses) {
  for (const address of addresses) {
    try {
      return await client(address);
    } catch {
      console.error(`no answer from ${address}`);
    }
  }
  throw new Error("the registry lists no MiniJaJa that answers");
}

const registry = await client(`${process.argv[2]}/uddi/inquiry`);
const miniJaJa = await bind(await find(registry, "MiniJaJa"));

const [{ RunResult: result }] = await miniJaJa.RunAsync({ source: PROGRAM });
process.stdout.write(`${result.status}: ${result.attributes.output}`);

// A wrong submission would be a result. A wrong reference is a fault.
try {
  await miniJaJa.GradeAsync({ reference: { source: MISTAKE } });
} catch (error) {
  const fault = error.root?.Envelope.Body.Fault.detail?.InvalidInput;
  if (!fault) throw error;
  // A fault's detail is read without the schema, so here a list of one is not an array.
  for (const { input, line, column, message } of [fault.diagnostics].flat()) {
    console.log(`InvalidInput: ${input}, line ${line}, column ${column}: ${message}`);
  }
}
