/** The frame: the menu of pages, and the page that the address names. */

import { isFrameView } from "./bench/framing.js";
import { readLink } from "./bench/links.js";
import { Page } from "./bench/page.js";
import { addDivider } from "./ui/divider.js";
import { button, element, h } from "./ui/dom.js";
import { fillMenu } from "./ui/menu.js";
import { notice } from "./ui/notices.js";
import { recall, remember } from "./ui/storage.js";

/** @import {PageModule} from "./bench/page.js" */

/** In each group of the menu: each page's module in pages/, and its title. */
const GROUPS = {
  Machines: {
    automata: "Automata",
    transducer: "Mealy and Moore",
    pushdown: "Pushdown",
    turing: "Turing",
  },
  Compilers: { lexer: "Lexer", parser: "Parser", minijaja: "MiniJaJa", compiler: "Compiler test" },
  Systems: {
    petri: "Petri nets",
    semaphores: "Semaphores",
    statemachine: "State machines",
    scheduler: "Scheduler",
  },
  Practice: { exercises: "Exercises", assignment: "Assignments" },
  More: { graph: "Graphs", calculator: "Calculator", quilt: "Quilt", registry: "Registry" },
};
const TITLES = new Map(Object.values(GROUPS).flatMap((pages) => Object.entries(pages)));

const main = element("main");
const nav = element("nav");
const markInMenu = fillMenu(nav, GROUPS);
/** @type {Map<string, Page>} A page is kept, so that coming back finds it as it was left. */
const opened = new Map();
/** @type {Page | undefined} */
let shown;
let routeCount = 0;

/** @param {string} address */
async function route(address) {
  const turn = ++routeCount;
  // The page that is being left may have written its own address since this one was asked for.
  if (address !== location.href) history.replaceState(null, "", address);
  const link = readLink(location.hash);
  const name = TITLES.has(link.page) ? link.page : "automata";
  const title = TITLES.get(name) ?? name;
  document.title = `${title} · Soapwort`;
  markInMenu(name);
  shown = opened.get(name);
  // Out of the document, that page writes no more addresses.
  main.replaceChildren(shown?.element ?? h("p", { class: "loading" }, `Loading ${title}…`));
  try {
    if (!shown) {
      const module = await import(`./pages/${name}.js`);
      if (turn !== routeCount) return;
      shown = build(name, title, module);
      main.replaceChildren(shown.element);
    }
    await shown.open(link.values);
  } catch (error) {
    const text = "This page could not be loaded from the server. What you typed is kept. ";
    const retry = button("Try again", () => location.reload());
    if (turn === routeCount) main.replaceChildren(notice("error", text, retry));
    throw error;
  }
}

/** @param {string} name @param {string} title @param {PageModule} module */
function build(name, title, module) {
  const page = new Page(name, title, module);
  for (const grid of page.element.querySelectorAll(".sides, .desk, .pair-of-texts")) {
    const column = grid.querySelector(":scope > :is(.stack, .editor)");
    if (grid instanceof HTMLElement && column instanceof HTMLElement) {
      addDivider(grid, column, `width:${name} ${grid.className}`);
    }
  }
  opened.set(name, page);
  return page;
}

function setUpTheme() {
  const toggle = element("#theme");
  const show = (/** @type {boolean} */ dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    toggle.ariaPressed = String(dark);
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => show(recall("localStorage", "dark") ?? system.matches);
  system.addEventListener("change", follow);
  follow();
  toggle.addEventListener("click", () => {
    show(toggle.ariaPressed !== "true");
    remember("localStorage", "dark", toggle.ariaPressed === "true");
  });
}

document.documentElement.classList.toggle("frame-view", isFrameView);
// The address lags behind the typing, and Back will return to it.
nav.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) shown?.refresh();
});
element("#skip").addEventListener("click", () => main.focus());
// A file dropped beside its target would otherwise replace the page.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
addEventListener("hashchange", ({ newURL }) => route(newURL));
setUpTheme();
await route(location.href);
