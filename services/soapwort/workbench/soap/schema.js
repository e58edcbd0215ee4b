/** A service's operations and types, read from its WSDL. It knows the forms that our WSDLs use. */

/**
 * @typedef {object} Type
 * @property {string} name
 * @property {string} doc
 * @property {Field[] | null} fields Null for a simple type.
 * @property {string} base A simple type's built-in type, such as `int`.
 * @property {string[]} choices
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {string} doc
 * @property {string} namespace
 * @property {"element" | "attribute" | "content"} place
 * @property {Type} type
 * @property {boolean} required
 * @property {boolean} repeated
 *
 * @typedef {{name: string, doc: string, request: Field, response: Field | null}} Operation
 *
 * @typedef {object} Service
 * @property {string} name
 * @property {string} doc
 * @property {string} path Its route, relative to the page.
 * @property {Map<string, Operation>} operations
 * @property {Map<string, Field>} elements By `{namespace}name`.
 */

const XS = "http://www.w3.org/2001/XMLSchema";

/** @param {Document} wsdl @param {string} path @returns {Service} */
export function readService(wsdl, path) {
  const root = wsdl.documentElement;
  const types = new Types([...root.getElementsByTagNameNS(XS, "schema")]);
  const elements = new Map(
    types.schemas
      .flatMap((schema) => children(schema, "element"))
      .map((each) => [globalName(each), types.field(each)]),
  );
  const bodyOf = (/** @type {Element} */ use) => {
    const name = use.getAttribute("message")?.split(":").pop();
    const message = children(root, "message").find((each) => nameOf(each) === name);
    const [part] = message ? children(message, "part") : [];
    return (part && elements.get(reference(part, "element"))) ?? null;
  };
  const [portType] = children(root, "portType");
  const operations = new Map();
  for (const each of children(portType, "operation")) {
    const [request, response] = ["input", "output"].map((way) => bodyOf(children(each, way)[0]));
    operations.set(nameOf(each), { name: nameOf(each), doc: docOf(each), request, response });
  }
  return { name: nameOf(portType), doc: docOf(portType), path, operations, elements };
}

class Types {
  /** @type {Map<string, Type>} */
  #known = new Map();

  /** @param {Element[]} schemas */
  constructor(schemas) {
    this.schemas = schemas;
    const definitions = schemas.flatMap((each) => children(each, "complexType", "simpleType"));
    this.definitions = new Map(definitions.map((each) => [globalName(each), each]));
  }

  /** @param {Element} declaration An element, an attribute, or the extension of a simple type.
   * @returns {Field} */
  field(declaration) {
    const kind = declaration.localName;
    const isContent = kind === "extension";
    return {
      name: isContent ? "value" : (declaration.getAttribute("ref") ?? nameOf(declaration)),
      doc: docOf(declaration),
      namespace: namespaceOf(declaration),
      place: isContent ? "content" : kind === "attribute" ? "attribute" : "element",
      type: this.#type(reference(declaration, isContent ? "base" : "type")),
      required:
        kind === "attribute"
          ? declaration.getAttribute("use") === "required"
          : declaration.getAttribute("minOccurs") !== "0",
      repeated: (declaration.getAttribute("maxOccurs") ?? "1") !== "1",
    };
  }

  /** @param {string} key @returns {Type} */
  #type(key) {
    const known = this.#known.get(key);
    if (known) return known;
    const name = key.split("}")[1] || "string";
    /** @type {Type} */
    const type = { name, doc: "", fields: null, base: name, choices: [] };
    this.#known.set(key, type);
    const definition = this.definitions.get(key);
    if (!definition) return type;
    const within = (/** @type {string} */ tag) => [...definition.getElementsByTagNameNS(XS, tag)];
    type.doc = docOf(definition);
    if (definition.localName === "complexType") {
      type.fields = ["extension", "element", "attribute"].flatMap(within).map((e) => this.field(e));
    } else {
      type.base = this.#type(reference(within("restriction")[0], "base")).base;
      type.choices = within("enumeration").map((each) => each.getAttribute("value") ?? "");
    }
    return type;
  }
}

/** @param {Element} parent @param {...string} names */
function children(parent, ...names) {
  return [...parent.children].filter((each) => names.includes(each.localName));
}

/** @param {Element} node */
function nameOf(node) {
  return node.getAttribute("name") ?? "";
}

/** @param {Element} node */
function namespaceOf(node) {
  return node.closest("[targetNamespace]")?.getAttribute("targetNamespace") ?? "";
}

/** @param {Element} node */
function globalName(node) {
  return `{${namespaceOf(node)}}${nameOf(node)}`;
}

/** @param {Element} node @param {string} attribute */
function reference(node, attribute) {
  const [name, prefix] = (node.getAttribute(attribute) ?? "").split(":").reverse();
  return `{${node.lookupNamespaceURI(prefix ?? null)}}${name}`;
}

/** @param {Element} node */
function docOf(node) {
  return children(node, "documentation", "annotation")[0]?.textContent?.trim() ?? "";
}
