/** The frame: the menu of pages, and the page that the address names. */

import { isFrameView } from "./bench/framing.js";
import { readLink } from "./bench/links.js";
import { Page } from "./bench/page.js";
import { button, element, h } from "./ui/dom.js";
import { notice } from "./ui/notices.js";
import { recall, remember } from "./ui/storage.js";

/** Each page's module in pages/, and its name in the menu. */
const PAGES = new Map([
  ["automata", "Automata"],
  ["lexer", "Lexer"],
  ["parser", "Parser"],
  ["minijaja", "MiniJaJa"],
  ["pushdown", "Pushdown"],
  ["turing", "Turing"],
  ["exercises", "Exercises"],
  ["assignment", "Assignments"],
  ["petri", "Petri nets"],
  ["semaphores", "Semaphores"],
  ["statemachine", "State machines"],
  ["scheduler", "Scheduler"],
  ["graph", "Graphs"],
  ["calculator", "Calculator"],
  ["quilt", "Quilt"],
  ["registry", "Registry"],
]);

const main = element("main");
const links = new Map(
  [...PAGES].map(([name, title]) => [name, h("a", { href: `#${name}` }, title)]),
);
/** @type {Map<string, Page>} A page is kept, so that coming back finds it as it was left. */
const opened = new Map();
let routeCount = 0;

async function route() {
  const turn = ++routeCount;
  const link = readLink(location.hash);
  const name = PAGES.has(link.page) ? link.page : "automata";
  const title = PAGES.get(name) ?? name;
  document.title = `${title} · Soapwort`;
  for (const [each, anchor] of links) anchor.ariaCurrent = each === name ? "page" : null;
  // In a frame, this would scroll the page around it.
  if (window === top) links.get(name)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  try {
    const page = opened.get(name) ?? new Page(name, title, await import(`./pages/${name}.js`));
    // The address cannot tell, since the page that is being left may have written its own there.
    if (turn !== routeCount) return;
    opened.set(name, page);
    main.replaceChildren(page.element);
    await page.open(link.values);
  } catch (error) {
    const text = "This page could not be loaded from the server. What you typed is kept. ";
    const retry = button("Try again", () => location.reload());
    main.replaceChildren(notice("error", text, retry));
    throw error;
  }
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
element("nav").append(...links.values());
element("#skip").addEventListener("click", () => main.focus());
// A file dropped beside its target would otherwise replace the page.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
addEventListener("hashchange", route);
setUpTheme();
await route();
