// A word of the glossary in a text. It has its mark's colour, lights the mark, and a tap defines it.
/** @import { App } from "../app.js" */
/** @import { Paragraphs } from "../types.js" */
import { html, set, watcher } from "../dom.js";
import { phrase, setHtml } from "../texts.js";

/**
 * @param {App} app
 * @param {string} key
 * @param {(Node | string)[]} words
 */
function term(app, key, words) {
  // A real button could not break across two lines.
  const attributes = { class: "term", role: "button", tabindex: 0, "aria-expanded": false };
  const element = html("span", { ...attributes, "data-term": key }, ...words);
  // A screen reader takes no name from a formula.
  if (element.querySelector("math")) set(element, { "aria-label": element.textContent });
  const colours = (app.setup.guide.terms[key]?.roles ?? []).map(
    (role) => app.setup.looks[role].colour,
  );
  if (colours.includes("plus") && colours.includes("minus")) element.classList.add("two-sided");
  else if (colours.length) element.style.setProperty("--own", `var(--${colours[0]})`);
  return element;
}

/**
 * Puts running text into an element, with its terms. Touches it only if the text has changed.
 * @param {App} app
 * @param {HTMLElement} element
 * @param {Paragraphs} text or the `Markup` of one line
 */
export function setProse(app, element, text) {
  if (!setHtml(element, text.html)) return;
  for (const link of element.querySelectorAll("a[data-term]"))
    link.replaceWith(term(app, link.getAttribute("data-term") ?? "", [...link.childNodes]));
}

/**
 * @param {App} app
 * @param {Paragraphs} text or the `Markup` of one line
 * @returns {Node[]}
 */
export function prose(app, text) {
  const holder = html("div");
  setProse(app, holder, text);
  return [...holder.childNodes];
}

/**
 * @param {App} app
 * @param {HTMLElement} container of any number of terms
 */
export function listenToTerms(app, container) {
  const definition = html("span", { class: "definition", role: "status" });
  /** @type {HTMLElement | null} the term whose definition is open */
  let opened = null;

  /** @type {(event: Event) => HTMLElement | null} */
  const termOf = ({ target }) => /** @type {Element} */ (target).closest(".term");
  const entryOf = (/** @type {HTMLElement} */ element) =>
    app.setup.guide.terms[element.dataset.term ?? ""];
  const light = (/** @type {HTMLElement | null} */ element) => {
    const lit = element ?? opened;
    app.light(lit ? entryOf(lit).roles : []);
  };

  /** @param {HTMLElement | null} element */
  function define(element) {
    if (opened) set(opened, { "aria-expanded": false });
    definition.remove();
    opened = element;
    light(element);
    if (!element) return;
    const { name, means } = entryOf(element);
    set(element, { "aria-expanded": true });
    element.after(definition);
    definition.style.top = `${element.offsetTop + element.offsetHeight}px`;
    definition.replaceChildren(html("b", {}, phrase(name)), phrase(means));
  }

  const toggle = (/** @type {HTMLElement} */ element) =>
    define(element === opened ? null : element);
  // The pointer must move: a term that comes to lie under a resting one is not being pointed at.
  const newTarget = watcher();
  /** @param {HTMLElement | null} element */
  const pointAt = (element) => newTarget(element) && light(element);
  container.addEventListener("pointermove", (event) => pointAt(termOf(event)));
  container.addEventListener("pointerout", () => pointAt(null));
  container.addEventListener("focusin", (event) => light(termOf(event)));
  container.addEventListener("focusout", (event) => {
    if (termOf(event) === opened) define(null);
    light(null);
  });
  container.addEventListener("click", (event) => {
    const element = termOf(event);
    if (element) toggle(element);
  });
  container.addEventListener("keydown", (event) => {
    const element = termOf(event);
    if (event.key === "Escape") define(null);
    if (!element || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    toggle(element);
  });
  const closeFromOutside = (/** @type {Event} */ event) => {
    if (opened && !event.composedPath().includes(opened)) define(null);
  };
  addEventListener("pointerdown", closeFromOutside, { signal: app.signal });
}
