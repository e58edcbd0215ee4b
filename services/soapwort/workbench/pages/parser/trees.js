/**
 * Parse trees. They are laid out here, because a parser's stack is a forest that no reply holds.
 * Each subtree has a band as wide as its label or as its children's bands, so nothing overlaps.
 */

import { diagram } from "../../ui/diagram.js";
import { svg } from "../../ui/dom.js";
import { notice } from "../../ui/notices.js";
import { table } from "../../ui/table.js";
import { counted } from "../../ui/words.js";

/** @typedef {{label: string, parent: number | null, isLeaf: boolean}} Drawn */
/** @typedef {{x: number, y: number, width: number}} Box */

const MAX_DRAWN = 2000;
const LONGEST_LABEL = 40;
const [CHAR, HEIGHT, LEVEL, GAP] = [7.3, 18, 34, 6];

/** @param {string} title @param {string[]} forms */
export function derivationTable(title, forms) {
  return table(title, forms, [["Sentential form", (form, at) => `${at ? "⇒" : " "} ${form}`]]);
}

/**
 * `light` and `reveal` take indexes. A forest that is too large is a notice, which ignores them.
 * @param {string} title
 * @param {Fields[]} nodes As in a reply: each comes after its parent and its elder siblings. One
 *   that `isOpen` is no terminal, although it has no production.
 */
export function treePicture(title, nodes) {
  if (nodes.length > MAX_DRAWN) {
    const text = `The tree has ${counted(nodes.length, "node")}, which is too many to draw.`;
    return Object.assign(notice("note", text), { light() {}, reveal() {} });
  }
  const drawn = withEmptyLeaves(nodes);
  const boxes = layout(drawn);
  const picture = diagram(title, written(drawn, boxes));
  picture.style.setProperty("--natural", `${widthOf(boxes)}px`);
  const { light, reveal } = picture;
  const parts = (/** @type {number[]} */ indexes) => {
    const chosen = new Set(indexes);
    const edges = indexes.flatMap((at) => {
      const { parent } = drawn[at];
      return parent !== null && chosen.has(parent) ? { source: `${parent}`, target: `${at}` } : [];
    });
    return { nodes: indexes.map(String), edges };
  };
  picture.classList.add("tree");
  return Object.assign(picture, {
    light: (/** @type {number[]} */ indexes) => light({ nodes: indexes.map(String) }),
    reveal: (/** @type {number[]} */ indexes) => reveal(parts(indexes)),
  });
}

/** @param {Fields[]} nodes @returns {Drawn[]} */
function withEmptyLeaves(nodes) {
  const parents = new Set(nodes.map(({ parent }) => parent));
  const empty = [...nodes.keys()].filter((at) => nodes[at].production && !parents.has(at));
  return [
    ...nodes.map(({ symbol, text, parent, production, isOpen }) => {
      const label = [...(text && text !== symbol ? `${symbol}: ${text}` : symbol)];
      const cut = label.length > LONGEST_LABEL ? "…" : "";
      return {
        label: label.slice(0, LONGEST_LABEL).join("") + cut,
        parent,
        isLeaf: !production && !isOpen,
      };
    }),
    ...empty.map((parent) => ({ label: "ε", parent, isLeaf: false })),
  ];
}

/** @param {Drawn[]} nodes @returns {Box[]} By the middle of each top edge. */
function layout(nodes) {
  const children = Map.groupBy(nodes.keys(), (at) => nodes[at].parent);
  const boxes = nodes.map(({ label }) => ({ x: 0, y: GAP, width: label.length * CHAR + 10 }));
  const bands = boxes.map(({ width }) => width + GAP);
  const below = (/** @type {number} */ at) =>
    (children.get(at) ?? []).reduce((sum, child) => sum + bands[child], 0);
  const upwards = [...nodes.keys()].reverse();
  for (const at of upwards) bands[at] = Math.max(bands[at], below(at));

  const lefts = nodes.map(() => 0);
  for (const parent of [null, ...nodes.keys()]) {
    let left = parent === null ? 0 : lefts[parent] + (bands[parent] - below(parent)) / 2;
    for (const child of children.get(parent) ?? []) {
      lefts[child] = left;
      left += bands[child];
      if (parent !== null) boxes[child].y = boxes[parent].y + LEVEL;
    }
  }
  for (const at of upwards) {
    const xs = children.get(at)?.map((child) => boxes[child].x) ?? [lefts[at]];
    const half = (boxes[at].width + GAP) / 2;
    const middle = (xs[0] + xs[xs.length - 1]) / 2;
    boxes[at].x = Math.max(lefts[at] + half, Math.min(lefts[at] + bands[at] - half, middle));
  }
  return boxes;
}

/** @param {Box[]} boxes */
function widthOf(boxes) {
  return Math.ceil(Math.max(0, ...boxes.map(({ x, width }) => x + width / 2)) + GAP);
}

/** An SVG with the marks that the server's pictures have. @param {Drawn[]} nodes @param {Box[]} boxes */
function written(nodes, boxes) {
  const width = widthOf(boxes);
  const height = Math.max(0, ...boxes.map(({ y }) => y)) + HEIGHT + GAP;
  const edges = nodes.flatMap(({ parent }, at) => {
    if (parent === null) return [];
    const [from, to] = [boxes[parent], boxes[at]];
    const line = { x1: from.x, y1: from.y + HEIGHT, x2: to.x, y2: to.y, stroke: "currentColor" };
    return svg("line", { class: "edge", "data-source": parent, "data-target": at, ...line });
  });
  const labels = nodes.map(({ label, isLeaf }, at) => {
    const { x, y, width } = boxes[at];
    const stroke = isLeaf ? "currentColor" : "none";
    return svg(
      "g",
      { id: `node-${at}`, class: "node", "data-name": at, fill: "white" },
      svg("rect", { x: x - width / 2, y, width, height: HEIGHT, rx: 4, stroke }),
      svg("text", { x, y: y + 13, fill: "currentColor" }, label),
    );
  });
  const type = { "font-family": "monospace", "font-size": 12, "text-anchor": "middle" };
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  const paper = svg("rect", { width, height, fill: "white" });
  const whole = svg("svg", { ...size, ...type, color: "black" }, paper, ...edges, ...labels);
  return new XMLSerializer().serializeToString(whole);
}
