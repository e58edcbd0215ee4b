/** Which part of an endless sheet is in sight. */

/** @import {Point} from "./machine.js" */

const MARGIN = 36;
const [SMALLEST, LARGEST] = [0.02, 4];

export class Viewport {
  scale = 1;
  /** Where the sheet's origin is in the frame. */
  #origin = { x: 0, y: 0 };
  #size = "";
  #frame;
  #sheet;

  /** @param {HTMLElement} frame @param {SVGGraphicsElement} sheet */
  constructor(frame, sheet) {
    this.#frame = frame;
    this.#sheet = sheet;
    new ResizeObserver(() => {
      const size = `${frame.clientWidth} ${frame.clientHeight}`;
      if (frame.clientWidth && size !== this.#size) this.fit();
    }).observe(frame);
  }

  /** The point of the sheet under a pointer. @param {{clientX: number, clientY: number}} event */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.#frame.getBoundingClientRect();
    return this.#onSheet({ x: clientX - left, y: clientY - top });
  }

  /** Where a point of the sheet is in the frame. @param {Point} point */
  inFrame({ x, y }) {
    return { x: this.#origin.x + x * this.scale, y: this.#origin.y + y * this.scale };
  }

  get centre() {
    return this.#onSheet({ x: this.#frame.clientWidth / 2, y: this.#frame.clientHeight / 2 });
  }

  /** A small drawing stands on the left, with room to grow. A hidden one is fitted once it shows. */
  fit() {
    const { clientWidth, clientHeight } = this.#frame;
    this.#size = `${clientWidth} ${clientHeight}`;
    if (!clientWidth) return;
    const { x, y, width, height } = this.#sheet.getBBox();
    const room = Math.min((clientWidth - MARGIN) / width, (clientHeight - MARGIN) / height);
    this.scale = Math.max(SMALLEST, Math.min(1, room));
    const left = Math.min(2 * MARGIN, (clientWidth - width * this.scale) / 2);
    const top = (clientHeight - height * this.scale) / 2;
    this.#origin = width ? { x: left - x * this.scale, y: top - y * this.scale } : { x: 0, y: 0 };
    this.pan(0, 0);
  }

  /** @param {number} factor @param {Point} still The point of the sheet that stays where it is. */
  zoom(factor, still = this.centre) {
    const before = this.scale;
    this.scale = Math.max(SMALLEST, Math.min(LARGEST, before * factor));
    this.pan(still.x * (before - this.scale), still.y * (before - this.scale));
  }

  /** In pixels of the frame. @param {number} right @param {number} down */
  pan(right, down) {
    const [x, y] = [this.#origin.x + right, this.#origin.y + down];
    this.#origin = { x, y };
    this.#sheet.setAttribute("transform", `translate(${x} ${y}) scale(${this.scale})`);
  }

  /** Pans no further than it takes to show a part. @param {SVGGraphicsElement} part */
  reveal(part) {
    const { x, y, width, height } = part.getBBox();
    const [near, far] = [this.inFrame({ x, y }), this.inFrame({ x: x + width, y: y + height })];
    this.pan(
      Math.max(-near.x, Math.min(0, this.#frame.clientWidth - far.x)),
      Math.max(-near.y, Math.min(0, this.#frame.clientHeight - far.y)),
    );
  }

  /** @param {Point} point Of the frame. */
  #onSheet({ x, y }) {
    return { x: (x - this.#origin.x) / this.scale, y: (y - this.#origin.y) / this.scale };
  }
}
