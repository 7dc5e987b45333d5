// Spots on the board that act as buttons.
/** @import { Viewport } from "../state/viewport.js" */
/** @import { Mark, Pick } from "../types.js" */
import { fill, html, set, watcher } from "../dom.js";
import { byLayer } from "./kinds.js";

/** @param {(pick: Pick) => void} choose */
export function picksLayer(choose) {
  const element = html("div", { class: "picks" });
  // The board would take these for its own gestures.
  for (const kind of ["pointerdown", "keydown"])
    element.addEventListener(kind, (event) => event.stopPropagation());
  const changed = watcher();

  /**
   * @param {Mark[]} marks
   * @param {Viewport} viewport
   */
  function draw(marks, viewport) {
    if (!changed(marks, viewport)) return;
    const picks = byLayer(marks).picks;
    fill(element, picks.length, () => html("button", { type: "button" })).forEach((button, k) => {
      const [x, y] = viewport.toPixel(picks[k].at);
      set(button, { "aria-label": picks[k].title });
      Object.assign(button.style, { left: `${x}px`, top: `${y}px` });
      button.onclick = () => choose(picks[k]);
    });
  }

  return { element, draw };
}
