// What a lesson gives the user to drag. Handles are placed here, so they never wait for the server.
/** @import { App } from "../app.js" */
/** @import { Point } from "../types.js" */
import { fill, set, svg } from "../dom.js";
import { byLayer } from "./kinds.js";
import { lightOf } from "./lighting.js";

export const HANDLE_RADIUS = 16;
const FOUR_ARROWS = "M0 -7.5l3 3.5h-6zM0 7.5l3 -3.5h-6zM-7.5 0l3.5 3v-6zM7.5 0l-3.5 3v-6z";

/** @param {App} app */
export const handlesOf = (app) => byLayer(app.marks).handles;

/** A knob with arrows on it, in a soft ring. Each part takes the handle's `color`. */
function knob() {
  return svg(
    "g",
    { role: "img", tabindex: -1 },
    svg("circle", { class: "ring", r: HANDLE_RADIUS }),
    svg("circle", { class: "knob", r: 10.5 }),
    svg("path", { d: FOUR_ARROWS }),
  );
}

/** @param {App} app */
export function handlesLayer(app) {
  const element = svg("g", { class: "handles" });

  /** @returns {Map<string, {element: Element, pixel: Point}>} each handle, by its name */
  function draw() {
    const marks = handlesOf(app);
    const drawn = new Map();
    fill(element, marks.length, knob).forEach((handle, k) => {
      const { name, title, role } = marks[k];
      const pixel = app.viewport.toPixel(app.scene.handles[name]);
      set(handle, {
        "data-handle": name,
        "data-light": lightOf(app, role),
        "aria-label": title,
        class: app.selected === name ? "selected" : null,
        color: app.palette[app.setup.looks[role].colour],
        transform: `translate(${pixel})`,
      });
      drawn.set(name, { element: handle, pixel });
    });
    return drawn;
  }

  return { element, draw };
}
