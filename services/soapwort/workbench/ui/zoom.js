/** Panning and zooming an SVG, by mouse, touch and keyboard. */

const MAX_ZOOM = 200;
const DRAG_PIXELS = 4;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {HTMLElement} frame @param {SVGSVGElement} svg */
export function panAndZoom(frame, svg) {
  const box = svg.viewBox.baseVal;
  const whole = { x: box.x, y: box.y, width: box.width, height: box.height };
  frame.style.setProperty("--width", String(whole.width));
  frame.style.setProperty("--height", String(whole.height));
  const toPicture = () => svg.getScreenCTM()?.inverse() ?? new DOMMatrix();

  function fit() {
    Object.assign(box, whole);
    frame.classList.remove("zoomed");
  }

  /** @param {number} wanted @param {DOMPoint} [at] The point of the screen that stays still. */
  function zoom(wanted, at) {
    const now = whole.width / box.width;
    const factor = Math.max(0.5, Math.min(MAX_ZOOM, now * wanted)) / now;
    const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const { x, y } = at?.matrixTransform(toPicture()) ?? centre;
    box.x = x - (x - box.x) / factor;
    box.y = y - (y - box.y) / factor;
    box.width /= factor;
    box.height /= factor;
    frame.classList.add("zoomed");
  }

  /** In pixels. @param {number} right @param {number} down */
  function pan(right, down) {
    const { a: scale } = toPicture();
    box.x -= right * scale;
    box.y -= down * scale;
  }

  frame.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) pan(ARROWS[key][0] * 40, ARROWS[key][1] * 40);
    else if (key === "+" || key === "=") zoom(1.4);
    else if (key === "-") zoom(1 / 1.4);
    else if (key === "0") fit();
    else return;
    event.preventDefault();
  });
  frame.addEventListener("wheel", (event) => {
    // Until the picture is chosen, the wheel scrolls the page.
    if (!event.ctrlKey && document.activeElement !== frame) return;
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, new DOMPoint(event.clientX, event.clientY));
  });
  followPointers(frame, pan, zoom);
  return { zoom, fit };
}

/**
 * One pointer drags, and two pinch.
 * @param {HTMLElement} frame @param {(right: number, down: number) => void} pan
 * @param {(factor: number, at: DOMPoint) => void} zoom
 */
function followPointers(frame, pan, zoom) {
  /** @type {Map<number, DOMPoint>} */
  const pointers = new Map();
  const apart = (/** @type {DOMPoint} */ a, /** @type {DOMPoint} */ b) =>
    Math.hypot(a.x - b.x, a.y - b.y);
  frame.addEventListener("pointerdown", ({ pointerId, clientX, clientY, button }) => {
    if (button === 0) pointers.set(pointerId, new DOMPoint(clientX, clientY));
  });
  frame.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const [before, now] = [pointers.get(pointerId), new DOMPoint(clientX, clientY)];
    // A captured pointer clicks no node, so a press becomes a drag only once it has moved.
    if (!before || (!frame.hasPointerCapture(pointerId) && apart(before, now) < DRAG_PIXELS))
      return;
    frame.setPointerCapture(pointerId);
    const other = [...pointers.values()].find((each) => each !== before);
    if (other) zoom(apart(now, other) / (apart(before, other) || 1), other);
    else pan(now.x - before.x, now.y - before.y);
    pointers.set(pointerId, now);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    frame.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
  }
}
