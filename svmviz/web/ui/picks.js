// Upright sliders on the board, each of which sets one whole number.
/** @import { Needs } from "../state/needs.js" */
/** @import { Viewport } from "../state/viewport.js" */
/** @import { Mark, Pick } from "../types.js" */
import { fill, html, pixelIn, placeOnScreen, set, watcher } from "../dom.js";
import { clamp } from "../numbers.js";
import { byLayer } from "../plot/kinds.js";
import { getAt } from "../state/paths.js";

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  End: Infinity,
  Home: -Infinity,
};

/** @param {Needs<"scenes" | "sync" | "editor">} needs */
export function picksLayer({ scenes, sync, editor }) {
  const element = html("div", { class: "picks" });
  // The board would take this for a gesture of its own.
  element.addEventListener("pointerdown", (event) => event.stopPropagation());
  const changed = watcher();
  /** @type {object | undefined} */
  let gesture;

  function letGo() {
    gesture = undefined;
    sync.rest();
  }

  /**
   * @param {HTMLElement} slider
   * @param {Pick} pick
   * @param {Viewport} viewport
   */
  function listen(slider, pick, viewport) {
    /** @param {number} value */
    const take = (value) => editor.changeControl(pick, clamp(value, ...pick.span), gesture);
    /** @param {PointerEvent} event */
    const follow = (event) =>
      take(Math.round(viewport.fromPixel(pixelIn(event, placeOnScreen(element)))[1]));
    slider.onpointerdown = (event) => {
      if (event.button !== 0) return;
      gesture = {};
      slider.setPointerCapture(event.pointerId);
      follow(event);
    };
    slider.onpointermove = (event) => gesture && follow(event);
    slider.onpointerup = slider.onpointercancel = letGo;
    slider.onkeydown = (event) => {
      if (!(event.key in KEY_STEPS)) return;
      event.preventDefault();
      event.stopPropagation();
      // The scene may be ahead of the frame.
      take(clamp(getAt(scenes.current, pick.path), ...pick.span) + KEY_STEPS[event.key]);
    };
  }

  const newSlider = () =>
    html("div", { role: "slider", tabindex: 0, "aria-orientation": "vertical" });

  /**
   * @param {Mark[]} marks
   * @param {Viewport} viewport
   */
  function draw(marks, viewport) {
    if (!changed(marks, viewport)) return;
    const { picks } = byLayer(marks);
    for (const [k, slider] of fill(element, picks.length, newSlider).entries()) {
      const { at, span, title } = picks[k];
      const [x, knob] = viewport.toPixel(at);
      const [bottom, top] = span.map((value) => viewport.toPixel([at[0], value])[1]);
      set(slider, {
        "aria-label": title,
        "aria-valuemin": span[0],
        "aria-valuemax": span[1],
        "aria-valuenow": at[1],
      });
      Object.assign(slider.style, { left: `${x}px`, top: `${top}px`, height: `${bottom - top}px` });
      slider.style.setProperty("--knob", `${knob - top}px`);
      listen(slider, picks[k], viewport);
    }
  }

  return { element, draw };
}
