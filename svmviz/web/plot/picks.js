// Spots on the board that act as buttons.
/** @import { App } from "../app.js" */
import { fill, html, set, watcher } from "../dom.js";
import { changeControl } from "../input/commands.js";
import { byLayer } from "./kinds.js";

/** @param {App} app */
export function picksLayer(app) {
  const element = html("div", { class: "picks" });
  // The board would take these for its own gestures.
  for (const kind of ["pointerdown", "keydown"])
    element.addEventListener(kind, (event) => event.stopPropagation());
  const changed = watcher();

  function draw() {
    if (!changed(app.marks, app.viewport)) return;
    const picks = byLayer(app.marks).picks;
    fill(element, picks.length, () => html("button", { type: "button" })).forEach((button, k) => {
      const [x, y] = app.viewport.toPixel(picks[k].at);
      set(button, { "aria-label": picks[k].title });
      Object.assign(button.style, { left: `${x}px`, top: `${y}px` });
      button.onclick = () => changeControl(app, picks[k], picks[k].value);
    });
  }

  return { element, draw };
}
