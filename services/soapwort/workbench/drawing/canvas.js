/** What a drawing shows: a machine, with some parts selected and some lit. */

import { fill, h, svg } from "../ui/dom.js";
import { idOf } from "./machine.js";
import { shapesOf } from "./shapes.js";
import { Viewport } from "./viewport.js";

/** @import {Parts} from "../ui/diagram.js" */
/** @import {Machine} from "./machine.js" */
/** @import {Notation} from "./notations.js" */
/** @import {Marks} from "./shapes.js" */

export class Canvas {
  /** @type {Parts} */
  lit = {};
  /** @type {Set<string>} The ids of states and arrows. */
  selection = new Set();
  /** @type {Map<string, SVGGraphicsElement>} */
  #parts = new Map();
  /** @type {Map<string, SVGGraphicsElement>} The same, as they were before being selected or lit. */
  #byMarkup = new Map();
  #machine = svg("g");
  #overlay = svg("g", { class: "overlay" });
  #sheet = svg("g", {}, this.#machine, this.#overlay);
  // A browser would scroll a box to show the focus, but cannot scroll an SVG.
  frame = h(
    "div",
    { class: "canvas", role: "application", tabindex: 0, "aria-label": "Drawing" },
    svg("svg", {}, this.#sheet),
  );
  viewport = new Viewport(this.frame, this.#sheet);

  /** @param {Machine} machine @param {Notation} notation @param {Marks} marks */
  draw(machine, notation, marks) {
    const focused = this.focused;
    const shapes = this.#keepingUnchanged(shapesOf(machine, notation, marks).flat());
    this.#parts = new Map(shapes.map((shape) => [shape.dataset.id ?? "", shape]));
    setChildren(this.#machine, shapes);
    this.select([...this.selection]);
    this.light(this.lit);
    if (focused) this.focus(focused);
  }

  /** A screen reader would announce a new element again. @param {SVGGraphicsElement[]} shapes */
  #keepingUnchanged(shapes) {
    const before = this.#byMarkup;
    this.#byMarkup = new Map(shapes.map((s) => [s.outerHTML, before.get(s.outerHTML) ?? s]));
    return [...this.#byMarkup.values()];
  }

  /** Shows something on top, in place of what was there. @param {...Content} content */
  overlay(...content) {
    fill(this.#overlay, content);
  }

  /** The id of the state or arrow that has the keyboard. */
  get focused() {
    return this.idAt(document.activeElement);
  }

  /** @param {EventTarget | null} target */
  idAt(target) {
    if (!(target instanceof SVGElement && this.#machine.contains(target))) return undefined;
    return target.closest("[data-id]")?.getAttribute("data-id") ?? undefined;
  }

  /** @param {string} [id] */
  has(id) {
    return this.#parts.has(id ?? "");
  }

  /** The drawing itself takes the keyboard if there is no such part. @param {string} [id] */
  focus(id) {
    (this.#parts.get(id ?? "") ?? this.frame).focus({ preventScroll: true });
  }

  /** @param {string} id */
  reveal(id) {
    const part = this.#parts.get(id);
    if (part) this.viewport.reveal(part);
  }

  /** @param {Iterable<string>} ids */
  select(ids) {
    this.selection = new Set([...ids].filter((id) => this.#parts.has(id)));
    for (const [id, part] of this.#parts) part.ariaPressed = String(this.selection.has(id));
    this.frame.classList.toggle("one-selected", this.selection.size === 1);
  }

  selectAll() {
    this.select(this.#parts.keys());
  }

  /** As a picture is lit. @param {Parts} parts */
  light({ nodes = [], edges = [] }) {
    this.lit = { nodes: [...nodes], edges: [...edges] };
    for (const each of this.#machine.querySelectorAll(".lit")) each.classList.remove("lit");
    for (const name of this.lit.nodes ?? []) this.#parts.get(idOf(name))?.classList.add("lit");
    for (const { source, target, label } of this.lit.edges ?? []) {
      const arrow = this.#parts.get(idOf(source, target));
      arrow?.classList.add("lit");
      for (const move of arrow?.querySelectorAll(".move") ?? []) {
        const written = move.getAttribute("data-label");
        if (!label || written === label || written === `\\${label}`) move.classList.add("lit");
      }
    }
  }
}

/** A child that stays is not moved, since that would take its focus. @param {Element} parent @param {Element[]} children */
function setChildren(parent, children) {
  const staying = new Set(children);
  for (const old of [...parent.children]) if (!staying.has(old)) old.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
