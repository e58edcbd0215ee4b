/** The source beside its JajaCode: their breakpoints, and the lines that belong together. */

import { Editor } from "../../ui/editor.js";
import { downloadButton } from "../../ui/files.js";
import { followed, numbersIn, toggled } from "./breakpoints.js";
import { colour, colourListing, isListing } from "./syntax.js";

/** @import {Page} from "../../bench/page.js" */
/** @import {Call} from "../../bench/view.js" */

const SIZE = { rows: 16, maxRows: 20 };

export class Panes {
  /** @type {(Place & Fields)[]} Those of the source as it stands, or none. */
  #instructions = [];
  #code = "";
  #address = 1;
  /** @type {Fields | null} */
  #stop = null;
  #inputs;
  #listing;

  /** @param {Page} page */
  constructor(page) {
    const { inputs } = page;
    this.#inputs = inputs;
    this.source = inputs.editor("source", "Program", {
      ...SIZE,
      program: true,
      highlight: colour,
      onMargin: (line) => inputs.set({ lines: toggled(inputs.values.lines, line) }),
      help: "Click a line's number, or press F9, for a breakpoint.",
    });
    this.#listing = new Editor("JajaCode", () => {}, {
      ...SIZE,
      readOnly: true,
      highlight: colourListing,
      onMargin: (address) => this.#toggleAddress(address),
    });
    const download = downloadButton("File", "program.jjc", () => this.#code);
    this.#listing.element.querySelector(".row")?.append(download);
    inputs.keep("lines", "", (text) => this.source.flag("breakpoint", numbersIn(text)));
    inputs.keep("addresses", "", (text) => this.#listing.flag("breakpoint", numbersIn(text)));
    // Capturing comes first, while the editor's lines are still those from before the edit.
    this.source.area.addEventListener("input", () => this.#edited(), { capture: true });
    onCaret(this.source, (line) => this.#matchLine(line));
    const { area } = this.#listing;
    area.addEventListener("click", () => this.#matchAddress(caretLine(this.#listing)));
    area.addEventListener("focus", () => {
      const start = this.#listing.lines.start(this.#address);
      area.setSelectionRange(start, start);
    });
    area.addEventListener("keydown", (event) => this.#walk(event));
    this.view = page.view(["source"], ({ source }, call) => this.#compile(source, call));
    this.view.classList.add("compiled");
  }

  /** Lights the place of a stop or an error, or none. @param {Fields | null} stop */
  show(stop) {
    this.#stop = stop;
    const place = stop?.line ? /** @type {Place} */ (stop) : null;
    const isFault = stop?.status === "runtimeError" || (stop?.severity && !stop.limit);
    const kind = isFault ? "underline-error" : "marked";
    this.source.flag("current", place ? [place.line] : []);
    this.source.mark("stop", place ? [this.source.lines.mark(place, kind)] : []);
    // An error that comes while typing must not take the caret out of sight.
    if (place && document.activeElement !== this.source.area) this.source.scrollTo(place.line);
    this.#listing.flag("current", stop?.address ? [stop.address] : []);
    this.#matchLine(place?.line ?? 0);
    if (stop?.address) this.#pointAt(stop.address);
  }

  /** @param {string} source @param {Call} call */
  async #compile(source, call) {
    this.#instructions = [];
    if (isListing(source)) return null;
    const { code, instructions } = await call("MiniJaJa.Compile", { source });
    this.#instructions = instructions;
    this.#listing.element.classList.toggle("stale", !code);
    this.#listing.element.inert = !code;
    if (code) {
      this.#code = code;
      this.#listing.value = this.#instructions.map(({ text }) => text).join("\n");
      this.#pointAt(1);
    }
    // Only once it is in the page can the listing scroll.
    requestAnimationFrame(() => this.#relight());
    return this.#listing.element;
  }

  #relight() {
    if (this.#stop) this.show(this.#stop);
    else if (document.activeElement === this.source.area) this.#matchLine(caretLine(this.source));
  }

  /** An edit makes another program, whose steps and addresses are not the old one's. */
  #edited() {
    const { lines, value } = this.source;
    if (value === lines.text) return;
    const kept = followed(this.#inputs.values.lines, lines.text, value);
    this.#instructions = [];
    this.show(null);
    this.#inputs.set({ lines: kept, addresses: "", step: "" }, true);
  }

  /** Only the stack machine knows addresses. @param {number} address */
  #toggleAddress(address) {
    const { addresses, engine, step } = this.#inputs.values;
    if (engine !== "jajacode") this.#inputs.set({ engine: "jajacode", step: step && "0" });
    this.#inputs.set({ addresses: toggled(addresses, address) });
  }

  /** @param {number} line */
  #matchLine(line) {
    const addresses = this.#instructions.flatMap((each) =>
      each.line === line ? each.address : [],
    );
    this.source.flag("matched", addresses.length ? [line] : []);
    this.source.mark("matched", []);
    this.#listing.flag("matched", addresses);
    if (!addresses.length) return;
    this.#listing.scrollTo(addresses[addresses.length - 1]);
    this.#pointAt(addresses[0]);
  }

  /** Some browsers move no caret in a text that is read-only. @param {KeyboardEvent} event */
  #walk(event) {
    const offset = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!offset || event.shiftKey) return;
    event.preventDefault();
    const address = caretLine(this.#listing) + offset;
    if (!this.#instructions[address - 1]) return;
    this.#pointAt(address);
    this.#matchAddress(address);
  }

  /** The arrows and F9 start from the listing's caret. @param {number} address */
  #pointAt(address) {
    const start = this.#listing.lines.start(address);
    const { area } = this.#listing;
    this.#address = address;
    // In some browsers a selection takes the focus, which may be on the program.
    if (document.activeElement === area) area.setSelectionRange(start, start);
    this.#listing.scrollTo(address);
  }

  /** @param {number} address */
  #matchAddress(address) {
    const instruction = this.#instructions[address - 1];
    if (!instruction) return;
    this.#listing.flag("matched", [address]);
    this.source.flag("matched", [instruction.line]);
    this.source.mark("matched", [this.source.lines.mark(instruction, "origin")]);
    this.source.scrollTo(instruction.line);
  }
}

/** @param {Editor} editor @param {(line: number) => void} act */
function onCaret(editor, act) {
  editor.area.addEventListener("click", () => act(caretLine(editor)));
  editor.area.addEventListener("keyup", ({ key }) => {
    if (/^(Arrow|Page|Home|End)/.test(key)) act(caretLine(editor));
  });
}

/** @param {Editor} editor */
function caretLine({ lines, area }) {
  return lines.starts.findLastIndex((start) => start <= area.selectionStart) + 1;
}
