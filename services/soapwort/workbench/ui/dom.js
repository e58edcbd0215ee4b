/** Making elements. No string is parsed as HTML here, so users' text stays text. */

let ids = 0;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {...Content} content
 */
export function h(tag, attributes = {}, ...content) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    made.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(made, content);
}

/** A number is rounded to a tenth.
 * @param {string} tag @param {Record<string, string | number>} attributes @param {...Content} content */
export function svg(tag, attributes = {}, ...content) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(
      name,
      String(typeof value === "number" ? Math.round(value * 10) / 10 : value),
    );
  }
  return /** @type {SVGGraphicsElement} */ (fill(made, content));
}

/** @template {Element} Parent @param {Parent} parent @param {...Content} content */
export function fill(parent, ...content) {
  const fragment = new DocumentFragment();
  const add = (/** @type {Content} */ each) => {
    if (Array.isArray(each)) each.forEach(add);
    else if (each instanceof Node) fragment.append(each);
    else if (each || each === 0) fragment.append(String(each));
  };
  add(content);
  parent.replaceChildren(fragment);
  return parent;
}

/** @param {Content} content @param {() => unknown} act @param {string} [label] For a symbol. */
export function button(content, act, label) {
  const made = h("button", { type: "button", "aria-label": label, title: label }, content);
  made.addEventListener("click", act);
  return made;
}

/** @param {...Content} content */
export function row(...content) {
  return h("div", { class: "row" }, content);
}

/** Side by side where there is room. @param {...Content} content */
export function columns(...content) {
  return h("div", { class: "columns" }, content);
}

/** @param {...Content} content */
export function code(...content) {
  return h("code", {}, content);
}

/** A titled box. @param {string} title @param {Content} tools @param {...Content} content */
export function card(title, tools, ...content) {
  const head = h("div", { class: "card-head" }, h("h2", {}, title), row(tools));
  return h("section", { class: "card", "aria-label": title }, head, content);
}

/** @param {string} selector */
export function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

export function newId() {
  return `id-${++ids}`;
}
