// Small helpers for building the page and for touching it only when something changed.
/** @import { Part } from "./types.js" */

/** @typedef {Record<string, string | number | boolean | null>} Attributes */

/**
 * @param {Element} element
 * @param {Attributes} attributes null removes one
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value))
      element.setAttribute(name, String(value));
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/**
 * @param {Attributes} attributes
 * @param {() => void} press
 * @param {(Node | string)[]} children
 */
export function button(attributes, press, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.onclick = press;
  return element;
}

/**
 * A link that this page follows by itself, unless the user wants a new tab or window.
 * @param {Attributes} attributes
 * @param {() => void} follow
 * @param {(Node | string)[]} children
 */
export function link(attributes, follow, ...children) {
  const element = html("a", attributes, ...children);
  element.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow();
  };
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {string} markup made by the engine, which has escaped any text of a lecturer's
 */
export function trusted(tag, attributes, markup) {
  const element = html(tag, attributes);
  element.innerHTML = markup;
  return element;
}

/**
 * A part that is drawn less often during a drag, to leave the time to the figure.
 * @param {{draft: boolean}} sync
 * @param {Part} part
 * @returns {Part}
 */
export function unhurried(sync, { element, draw }, milliseconds = 100) {
  const newBeat = watcher();
  return {
    element,
    draw() {
      // All such parts go by one clock, so that they share a repaint.
      const frameTime = Number(document.timeline.currentTime);
      const isDue = newBeat(Math.floor(frameTime / milliseconds));
      if (isDue || !sync.draft || element.matches(":active")) draw();
    },
  };
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {Element} element
 * @param {boolean} visible
 */
export function show(element, visible) {
  element.toggleAttribute("hidden", !visible);
}

/**
 * Give `parent` exactly `count` children, reusing those that it has.
 * @template {Element} Child
 * @param {Element} parent
 * @param {number} count
 * @param {(position: number) => Child} make
 * @returns {Child[]}
 */
export function fill(parent, count, make) {
  while (parent.childElementCount > count) parent.lastElementChild?.remove();
  while (parent.childElementCount < count) parent.append(make(parent.childElementCount));
  return /** @type {Child[]} */ ([...parent.children]);
}

/**
 * A function that tells whether any of its arguments differs from the last time. After its
 * `forget`, any do.
 */
export function watcher() {
  /** @type {unknown[] | null} */
  let last = null;
  const changed = (/** @type {unknown[]} */ ...now) => {
    const before = last;
    last = now;
    return before?.length !== now.length || now.some((value, k) => value !== before[k]);
  };
  changed.forget = () => {
    last = null;
  };
  return changed;
}

/**
 * Where an event is in an element, in the element's own pixels, which a zoom makes larger.
 * @param {MouseEvent} event
 * @param {{left: number, top: number, zoom: number}} place from `placeOnScreen`
 * @returns {[number, number]}
 */
export function pixelIn({ clientX, clientY }, { left, top, zoom }) {
  return [(clientX - left) / zoom, (clientY - top) / zoom];
}

/** @param {Element} element */
export function placeOnScreen(element) {
  const { left, top } = element.getBoundingClientRect();
  return { left, top, zoom: element.currentCSSZoom ?? 1 };
}

/** @param {string} path the strokes of a 16 × 16 icon */
export function icon(path) {
  return svg(
    "svg",
    { viewBox: "0 0 16 16", class: "icon", "aria-hidden": true },
    svg("path", { d: path }),
  );
}

export const wantsLessMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
