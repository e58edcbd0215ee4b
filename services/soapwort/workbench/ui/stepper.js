/** Controls that walk through the steps of a construction or a run. */

import { button, fill, h } from "./dom.js";

/** The milliseconds for which a step is shown. */
const SPEEDS = { Slow: 900, Brisk: 200, Fast: 15 };

/**
 * @param {number} count
 * @param {(step: number) => Content | Promise<Content>} show Shows a step, counted from 0, and gives
 *   its caption. It is not called again until its promise is kept.
 * @param {number} first The step to open on.
 * @param {{isRun?: boolean}} options A run's steps are counted from 0, and it has a choice of speeds.
 */
export function stepper(count, show, first = count - 1, { isRun = false } = {}) {
  const last = count - 1;
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": "Step" });
  const counter = h("span", { class: "counter" });
  const caption = h("p", { class: "caption", "aria-live": "polite" });
  const play = button("Play", () => (timer ? stop() : start()));
  const speeds = Object.entries(SPEEDS).map(([name, value]) => h("option", { value }, name));
  const speed = h("select", { "aria-label": "Speed" }, speeds);
  let step = first;
  let timer = 0;
  let isWaiting = false;

  /** @param {number} wanted */
  function go(wanted) {
    step = Math.max(0, Math.min(last, wanted));
    slider.value = String(step);
    if (isWaiting) return;
    const at = step;
    const shown = show(at);
    if (shown instanceof Promise) wait(at, shown);
    else say(at, shown);
  }

  /** @param {number} at @param {Promise<Content>} shown */
  async function wait(at, shown) {
    isWaiting = true;
    caption.ariaBusy = "true";
    try {
      say(at, await shown);
    } catch (error) {
      stop();
      fill(caption, `That step cannot be shown. ${/** @type {Error} */ (error).message}`);
    }
    isWaiting = false;
    caption.ariaBusy = "false";
    if (step !== at) go(step);
  }

  /** @param {number} at @param {Content} content */
  function say(at, content) {
    const numbers = isRun ? [at, last] : [at + 1, count];
    const place = numbers.map((each) => each.toLocaleString("en")).join(" of ");
    counter.textContent = isRun ? `Step ${place}` : place;
    slider.ariaValueText = counter.textContent;
    fill(caption, content);
  }

  function start() {
    play.textContent = "Pause";
    advance(step === last ? 0 : step + 1);
  }

  /** @param {number} to */
  function advance(to) {
    timer = setTimeout(() => advance(step + 1), Number(speed.value));
    if (!isWaiting) go(to);
    if (step === last || !slider.checkVisibility()) stop();
  }

  function stop() {
    clearTimeout(timer);
    timer = 0;
    play.textContent = "Play";
  }

  /** @param {number} to */
  function jump(to) {
    stop();
    go(to);
  }

  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  go(first);
  const controls = h(
    "div",
    { class: "row" },
    button("«", () => jump(0), "First step"),
    button("‹", () => jump(step - 1), "Previous step"),
    button("›", () => jump(step + 1), "Next step"),
    button("»", () => jump(last), "Last step"),
    play,
    isRun && speed,
    slider,
    counter,
  );
  return h("div", { class: "stepper", role: "group", "aria-label": "Steps" }, controls, caption);
}
