/** Controls that walk through the steps of a construction or a run. */

import { button, fill, h } from "./dom.js";

const PLAY_MILLISECONDS = 900;

/**
 * @param {number} count
 * @param {(step: number) => Content} show Shows a step, counted from 0, and gives its caption.
 * @param {number} first The step to open on.
 */
export function stepper(count, show, first = count - 1) {
  const last = count - 1;
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": "Step" });
  const counter = h("span", { class: "counter" });
  const caption = h("p", { class: "caption", "aria-live": "polite" });
  const play = button("Play", () => (timer ? stop() : start()));
  let step = first;
  let timer = 0;

  /** @param {number} wanted */
  function go(wanted) {
    step = Math.max(0, Math.min(last, wanted));
    slider.value = String(step);
    counter.textContent = `${step + 1} of ${count}`;
    slider.ariaValueText = counter.textContent;
    fill(caption, show(step));
  }

  function start() {
    go(step === last ? 0 : step + 1);
    play.textContent = "Pause";
    timer = setInterval(() => {
      go(step + 1);
      if (step === last || !slider.checkVisibility()) stop();
    }, PLAY_MILLISECONDS);
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  const jump = (/** @type {() => number} */ to) => () => {
    stop();
    go(to());
  };
  slider.addEventListener(
    "input",
    jump(() => slider.valueAsNumber),
  );
  go(first);
  const controls = h(
    "div",
    { class: "row" },
    button(
      "«",
      jump(() => 0),
      "First step",
    ),
    button(
      "‹",
      jump(() => step - 1),
      "Previous step",
    ),
    button(
      "›",
      jump(() => step + 1),
      "Next step",
    ),
    button(
      "»",
      jump(() => last),
      "Last step",
    ),
    play,
    slider,
    counter,
  );
  return h("div", { class: "stepper", role: "group", "aria-label": "Steps" }, controls, caption);
}
