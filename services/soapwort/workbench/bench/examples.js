/** The menu of examples. It names one only while the inputs are that example's. */

import { download } from "../soap/client.js";
import { fill, h } from "../ui/dom.js";
import { notice } from "../ui/notices.js";
import { keepForBack } from "./framing.js";

/** @import {Inputs} from "./inputs.js" */
/** @import {Example} from "./page.js" */

export class Examples {
  status = h("div", { class: "status", role: "status" });
  /** @type {Map<number, Values>} The inputs that each example gave. */
  #loaded = new Map();
  #turn = 0;
  #examples;
  #inputs;

  /** @param {Example[]} examples @param {Inputs} inputs */
  constructor(examples, inputs) {
    this.#examples = examples;
    this.#inputs = inputs;
    const options = examples.map(({ name }, value) => h("option", { value }, name));
    const prompt = h("option", { value: "", disabled: true, selected: true }, "Examples…");
    this.menu = h("select", { "aria-label": "Examples" }, prompt, options);
    this.menu.addEventListener("change", () => this.load(Number(this.menu.value), true));
  }

  /** @param {number} index @param {boolean} replaces Whether there are inputs to keep. */
  async load(index, replaces) {
    const turn = ++this.#turn;
    const page = /** @type {Element} */ (this.status.parentElement);
    const before = { ...this.#inputs.values };
    page.ariaBusy = "true";
    const values = await valuesOf(this.#examples[index]).catch(() => null);
    if (turn !== this.#turn) return;
    const lost = "The server cannot be reached for that example.";
    fill(this.status, !values && notice("warning", lost));
    // What was typed while the example was on its way is the later wish.
    if (values && this.#inputs.are(before)) {
      if (replaces && page.isConnected) keepForBack("example");
      const { tab, ...defaults } = this.#inputs.defaults;
      this.#inputs.set({ ...defaults, ...values });
      this.#loaded.set(index, { ...this.#inputs.values });
    }
    page.ariaBusy = "false";
    this.follow();
  }

  /** For every change of the inputs. */
  follow() {
    const named = [...this.#loaded].filter(([, values]) => this.#inputs.are(values));
    if (!named.some(([index]) => String(index) === this.menu.value)) {
      this.menu.value = String(named[0]?.[0] ?? "");
    }
  }
}

/** @param {Example} example @returns {Promise<Values>} */
async function valuesOf({ values, files = {} }) {
  const fetched = Object.entries(files).map(async ([key, file]) => [
    key,
    await download(`workbench/examples/${file}`),
  ]);
  return { ...values, ...Object.fromEntries(await Promise.all(fetched)) };
}
