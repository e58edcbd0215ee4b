// Runs a MiniJaJa program by JSON, and reads an error. The types come from /openapi.json.

import createClient from "openapi-fetch";
import type { paths } from "./build/soapwort.js";

const PROGRAM = 'class C { main { write("Grüße, 世界 🌼 "); writeln(6 * 7); } }';
const MISTAKE = "class C { main { writeln(total); } }";

const soapwort = createClient<paths>({ baseUrl: process.argv[2] });

const run = await soapwort.POST("/json/minijaja/Run", {
  body: { source: PROGRAM },
  params: { query: { deadlineSeconds: 10 } },
});
if (run.error) throw new Error(run.error.error.message);
process.stdout.write(`${run.data.status}: ${run.data.output}`);

// A wrong submission would be a result. A wrong reference is an error.
const grade = await soapwort.POST("/json/minijaja/Grade", {
  body: { reference: { source: MISTAKE } },
});
const refusal = grade.error?.error;
if (refusal?.kind !== "invalidInput") throw new Error(refusal?.message ?? "it was not refused");
for (const { input, line, column, message } of refusal.diagnostics) {
  console.log(`InvalidInput: ${input}, line ${line}, column ${column}: ${message}`);
}
