// A chart as a control: a cursor to drag across it, or a 3-D view to turn.
/** @import { App } from "../app.js" */
/** @import { Viewport } from "../plot/viewport.js" */
/** @import { Panel, Point } from "../types.js" */
import { pixelIn, placeOnScreen } from "../dom.js";
import { clamp, rootOf, rounded } from "../numbers.js";
import { getAt } from "../state/paths.js";
import { bursts, changeControl } from "./commands.js";

/** @type {Record<string, Point>} in pixels */
const ARROWS = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] };

/**
 * @param {App} app
 * @param {HTMLElement} element
 * @param {() => {panel: Panel, viewport: Viewport} | null} shown
 */
export function listenToPanelDrags(app, element, shown) {
  /** @type {{last: Point} | null} */
  let gesture = null;
  const burst = bursts();

  /**
   * @param {Point} by in pixels
   * @param {Point | undefined} at in the panel's coordinates
   * @param {object} during
   */
  function move(by, at, during) {
    for (const drag of shown()?.panel.drags ?? []) {
      const { path, axis, per_pixel: rate, limits, whole } = drag;
      const value = rate ? getAt(app.scene, path) + rate * by[axis] : at?.[axis];
      const tidy = whole ? Math.round(value) : rounded(value ?? 0, rate ? 6 : 3);
      const within = clamp(tidy, ...limits);
      if (value !== undefined) changeControl(app, drag, rootOf(within, drag.power), during);
    }
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!gesture) return;
    const { clientX, clientY } = event;
    const at = shown()?.viewport.fromPixel(pixelIn(event, placeOnScreen(element)));
    move([clientX - gesture.last[0], clientY - gesture.last[1]], at, gesture);
    gesture.last = [clientX, clientY];
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !shown()?.panel.drags.length) return;
    element.setPointerCapture(event.pointerId);
    gesture = { last: [event.clientX, event.clientY] };
    follow(event);
  });
  element.addEventListener("pointermove", follow);
  element.onlostpointercapture = () => {
    gesture = null;
    app.rest();
  };
  element.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(ARROWS[event.key], undefined, burst());
  };
}
