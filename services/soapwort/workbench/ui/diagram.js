/** A picture from the server, whose nodes can be lit and clicked. */

import { button, card, h } from "./dom.js";
import { downloadButton } from "./files.js";
import { fillWindowButton } from "./fullscreen.js";
import { markMoves } from "./labels.js";
import { snapshot } from "./snapshot.js";
import { panAndZoom } from "./zoom.js";

/**
 * Nodes go by their `data-name`, and edges by those of their ends. An edge with a `label` is one move
 * of its arrow, as the picture writes it.
 * @typedef {{source: string, target: string, label?: string | null}} Edge
 * @typedef {{nodes?: Iterable<string>, edges?: Iterable<Edge>}} Parts
 * @typedef {{light: (parts: Parts) => void}} Lightable
 */

/**
 * `light` marks some parts. `reveal` fades all but some, or with null none. `onClick` makes buttons
 * of some nodes.
 * @param {string} title @param {string} source The text of an SVG. @param {Content} [tools]
 */
export function diagram(title, source, tools) {
  const parsed = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const svg = /** @type {SVGSVGElement} */ (
    /** @type {Element} */ (document.importNode(parsed, true))
  );
  const nodes = /** @type {SVGElement[]} */ ([...svg.querySelectorAll("[data-name]")]);
  const edges = /** @type {SVGElement[]} */ ([...svg.querySelectorAll(".edge")]);
  const names = new Map(nodes.map((node) => [node.id, node.dataset.name]));
  const nameAt = (/** @type {string | undefined} */ number) => names.get(`node-${number}`);
  // Two pictures on one page would repeat their ids.
  for (const each of svg.querySelectorAll("g[id]")) each.removeAttribute("id");
  const label = `${title}. Arrow keys pan; plus, minus and 0 zoom.`;
  const frame = h(
    "div",
    { class: "diagram", role: "group", tabindex: 0, "aria-label": label },
    svg,
  );
  const { zoom, fit } = panAndZoom(frame, svg);

  /** @param {Parts} parts @param {(part: Element, chosen: boolean, moves?: Edge[]) => void} set */
  function each(parts, set) {
    const chosen = new Set(parts.nodes);
    const arrows = Map.groupBy(parts.edges ?? [], (edge) => `${edge.source}\0${edge.target}`);
    for (const node of nodes) set(node, chosen.has(node.dataset.name ?? ""));
    for (const edge of edges) {
      const moves = arrows.get(`${nameAt(edge.dataset.source)}\0${nameAt(edge.dataset.target)}`);
      set(edge, Boolean(moves), moves);
    }
  }

  /** @param {Parts} parts */
  function light(parts) {
    each(parts, (part, chosen, moves = []) => {
      const labels = moves.flatMap(({ label }) => label ?? []);
      const isPartly = chosen && labels.length > 0 && labels.length === moves.length;
      part.classList.toggle("lit", chosen);
      part.classList.toggle("partly", isPartly);
      markMoves(part, isPartly ? labels : []);
    });
  }

  /** @param {Parts | null} parts */
  function reveal(parts) {
    each(parts ?? {}, (part, chosen) => part.classList.toggle("faded", parts !== null && !chosen));
  }

  /** @param {Iterable<string>} names @param {string} verb @param {(name: string) => void} act
   * @param {string} only A selector, for a picture in which two nodes may share a name. */
  function onClick(names, verb, act, only = "*") {
    const chosen = new Set(names);
    for (const node of nodes) {
      const name = node.dataset.name ?? "";
      if (!chosen.has(name) || !node.matches(only)) continue;
      Object.assign(node, { role: "button", tabIndex: 0, ariaLabel: `${verb} ${name}` });
      node.addEventListener("click", () => act(name));
      node.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        act(name);
      });
    }
  }

  const buttons = [
    button("−", () => zoom(1 / 1.4), "Zoom out"),
    button("+", () => zoom(1.4), "Zoom in"),
    button("Fit", fit),
    downloadButton("SVG", `${title}.svg`, () => snapshot(source, svg)),
  ];
  const made = card(title, [buttons, tools], frame);
  made.querySelector(".card-head > .row")?.append(fillWindowButton(made));
  return Object.assign(made, { light, reveal, onClick });
}
