/**
 * Letting an element fill the window. A class does it, because the Fullscreen API is refused in most
 * frames and an iPhone has it only for videos.
 */

import { button } from "./dom.js";

const [ENTER, LEAVE] = ["Fill the window", "Leave the full window"];

/**
 * While it fills the window, the element has the class `filling`, and holds its view's stepper.
 * @param {HTMLElement} element It should hold the button, which is a touch screen's way out.
 */
export function fillWindowButton(element) {
  const made = button("⤢", () => (element.matches(".filling") ? leave() : enter()), ENTER);
  const stepperPlace = new Comment();
  /** @type {Element | null | undefined} */
  let stepper;

  function enter() {
    stepper = element.closest(".view")?.querySelector(".stepper");
    stepper?.replaceWith(stepperPlace);
    if (stepper) element.append(stepper);
    element.classList.add("filling");
    Object.assign(made, { textContent: "✕", ariaLabel: LEAVE, title: `${LEAVE} (Esc)` });
  }

  function leave() {
    if (stepper) stepperPlace.replaceWith(stepper);
    element.classList.remove("filling");
    Object.assign(made, { textContent: "⤢", ariaLabel: ENTER, title: ENTER });
    made.focus();
  }

  made.classList.add("fill-window");
  return made;
}

/** @param {ParentNode} holder @returns {HTMLElement | null} */
export function fillWindowButtonIn(holder) {
  return holder.querySelector(".fill-window");
}

addEventListener("keydown", (event) => {
  // A dialog, or whatever else has a use for the key, comes first.
  const isTaken = event.defaultPrevented || document.querySelector("dialog[open]");
  const filling = document.querySelector(".filling");
  if (event.key === "Escape" && filling && !isTaken) fillWindowButtonIn(filling)?.click();
});
