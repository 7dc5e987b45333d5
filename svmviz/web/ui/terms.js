// A word of the glossary in a text. It has its mark's colour, lights the mark, and a tap defines it.
/** @import { Needs } from "../state/needs.js" */
/** @import { Paragraphs } from "../types.js" */
import { html, set, watcher } from "../dom.js";
import { phrase, setHtml } from "../texts.js";

/**
 * Those of a term's roles that this lesson's key has, or else all of them. So w is purple where it
 * is the student's, and ink where it is the SVM's.
 * @param {Needs<"setup">["setup"]} setup
 * @param {string} key
 */
function rolesHere(setup, key) {
  const roles = setup.guide.terms[key]?.roles ?? [];
  const inKey = roles.filter((role) => setup.layers.some((layer) => layer.roles.includes(role)));
  return inKey.length ? inKey : roles;
}

/**
 * @param {Needs<"setup">} needs
 * @param {string} key
 * @param {(Node | string)[]} words
 */
function term({ setup }, key, words) {
  // A real button could not break across two lines.
  const attributes = { class: "term", role: "button", tabindex: 0, "aria-expanded": false };
  const element = html("span", { ...attributes, "data-term": key }, ...words);
  // A screen reader takes no name from a formula.
  if (element.querySelector("math")) set(element, { "aria-label": element.textContent });
  const colours = rolesHere(setup, key).map((role) => setup.looks[role].colour);
  if (colours.includes("plus") && colours.includes("minus")) element.classList.add("two-sided");
  else if (colours.length) element.style.setProperty("--own", `var(--${colours[0]})`);
  return element;
}

/**
 * Puts running text into an element, with its terms. Touches it only if the text has changed.
 * @param {Needs<"setup">} needs
 * @param {HTMLElement} element
 * @param {Paragraphs} text or the `Markup` of one line
 */
export function setProse(needs, element, text) {
  if (!setHtml(element, text.html)) return;
  for (const link of element.querySelectorAll("a[data-term]"))
    link.replaceWith(term(needs, link.getAttribute("data-term") ?? "", [...link.childNodes]));
}

/**
 * @param {Needs<"setup">} needs
 * @param {Paragraphs} text or the `Markup` of one line
 * @returns {Node[]}
 */
export function prose(needs, text) {
  const holder = html("div");
  setProse(needs, holder, text);
  return [...holder.childNodes];
}

/**
 * @param {Needs<"setup" | "signal" | "view" | "styling">} needs
 * @param {HTMLElement} container of any number of terms
 */
export function listenToTerms({ setup, signal, view, styling }, container) {
  const definition = html("span", { class: "definition", role: "status" });
  /** @type {HTMLElement | null} the term whose definition is open */
  let opened = null;

  /** @type {(event: Event) => HTMLElement | null} */
  const termOf = ({ target }) => /** @type {Element} */ (target).closest(".term");
  const entryOf = (/** @type {HTMLElement} */ element) =>
    setup.guide.terms[element.dataset.term ?? ""];
  const light = (/** @type {HTMLElement | null} */ element) => {
    const lit = element ?? opened;
    const roles = lit ? entryOf(lit).roles : [];
    const onShow = view.roles;
    styling.light(roles.filter((role) => onShow.includes(role)));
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
  addEventListener("pointerdown", closeFromOutside, { signal });
}
