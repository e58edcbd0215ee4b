/** A call as a program that makes it again. */

/** @import {Exchange} from "./client.js" */

const KEYWORDS = new Set(["from", "in", "is", "as", "class", "global", "import", "lambda", "pass"]);

/** @param {Pick<Exchange, "service" | "request">} exchange */
export function asCurl({ service, request }) {
  const url = new URL(service.path, location.href).href;
  const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  // printf is part of the shell, so the system's limit on one argument does not apply to it.
  const curl = `curl ${quoted(url)} -H 'Content-Type: text/xml; charset=utf-8' --data-binary @-`;
  return `printf %s ${quoted(request)} |\n${curl}\n`;
}

/** @param {Exchange} exchange */
export function asPython({ service, operation, values }) {
  const url = new URL(".", location.href).href.slice(0, -1);
  const stub = service.path === "uddi/inquiry" ? "registry" : snakeCase(service.name);
  const fields = given(values).map(([name, value]) => `    ${name}=${literal(value, "    ")},\n`);
  return `from soapwort_client import connect

platform = connect(${literal(url, "")})
result = platform.${stub}.${snakeCase(operation)}(
${fields.join("")})
print(result)
`;
}

/** @param {Fields} values @returns {[string, unknown][]} */
function given(values) {
  return Object.entries(values)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [snakeCase(name), value]);
}

/** @param {any} value @param {string} indent @returns {string} */
function literal(value, indent) {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  const inner = `${indent}    `;
  const block = (/** @type {string[]} */ lines, [open, close] = "()", comma = "") =>
    `${open}\n${lines.map((line) => `${inner}${line}${comma}\n`).join("")}${indent}${close}`;
  if (typeof value === "string") {
    // Python reads JSON's escapes as JSON does.
    const lines = value.split(/(?<=\n)/).map((line) => JSON.stringify(line));
    return lines.length > 1 ? block(lines) : JSON.stringify(value);
  }
  const [items, brackets] = Array.isArray(value)
    ? [value.map((each) => literal(each, inner)), "[]"]
    : [given(value).map(([name, each]) => `"${name}": ${literal(each, inner)}`), "{}"];
  const line = brackets[0] + items.join(", ") + brackets[1];
  return line.length < 70 && !line.includes("\n") ? line : block(items, brackets, ",");
}

/** As the stub generator spells names. @param {string} name */
function snakeCase(name) {
  const whole = name.replace("MiniJaJa", "Minijaja").replace(/(?<![a-z])tModel/, "tmodel");
  const snake = whole.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase();
  return KEYWORDS.has(snake) ? `${snake}_` : snake;
}
