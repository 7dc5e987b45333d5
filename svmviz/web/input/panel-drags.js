// A chart as a control: a cursor to drag across it, or a 3-D view to turn.
/** @import { Needs } from "../state/needs.js" */
/** @import { Viewport } from "../state/viewport.js" */
/** @import { Panel, Point } from "../types.js" */
import { pixelIn, placeOnScreen } from "../dom.js";
import { clamp, rootOf, rounded } from "../numbers.js";
import { getAt } from "../state/paths.js";
import { bursts } from "./bursts.js";

/** @type {Record<string, Point>} in pixels */
const ARROWS = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] };

/**
 * The index of the stop that is nearest to a value on the screen.
 * @param {number[]} stops
 * @param {number} value
 * @param {boolean} isLog
 */
function nearestStop(stops, value, isLog) {
  const distances = stops.map((stop) => Math.abs(isLog ? Math.log(stop / value) : stop - value));
  return Math.max(distances.indexOf(Math.min(...distances)), 0);
}

/**
 * @param {Needs<"scenes" | "sync" | "editor">} needs
 * @param {HTMLElement} element
 * @param {() => {panel: Panel, viewport: Viewport} | null} shown
 */
export function listenToPanelDrags({ scenes, sync, editor }, element, shown) {
  /** @type {{last: Point} | null} */
  let gesture = null;
  const burst = bursts();

  /**
   * @param {Point} by in pixels
   * @param {Point | undefined} at in the panel's coordinates
   * @param {object} during
   */
  function move(by, at, during) {
    const panel = shown()?.panel;
    if (!panel) return;
    for (const drag of panel.drags) {
      const { path, axis, per_pixel: rate, limits, whole, stops } = drag;
      if (stops.length) {
        const isLog = [panel.x, panel.y][axis].log;
        const onward = at ? 0 : Math.sign(axis === 0 ? by[0] : -by[1]);
        const from = at ? at[axis] : getAt(scenes.current, path) ** drag.power;
        const index = clamp(nearestStop(stops, from, isLog) + onward, 0, stops.length - 1);
        if (at || onward) editor.changeControl(drag, rootOf(stops[index], drag.power), during);
        continue;
      }
      const value = rate ? getAt(scenes.current, path) + rate * by[axis] : at?.[axis];
      const tidy = whole ? Math.round(value) : rounded(value ?? 0, rate ? 6 : 3);
      const within = clamp(tidy, ...limits);
      if (value !== undefined) editor.changeControl(drag, rootOf(within, drag.power), during);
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
    sync.rest();
  };
  element.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(ARROWS[event.key], undefined, burst());
  };
}
