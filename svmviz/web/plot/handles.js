// What a lesson gives the user to drag. Handles are placed here, so they never wait for the server.
/** @import { Styling } from "../state/styling.js" */
/** @import { Viewport } from "../state/viewport.js" */
/** @import { Mark, Point, Scene, Target } from "../types.js" */
import { fill, set, svg } from "../dom.js";
import { byLayer } from "./kinds.js";

export const HANDLE_RADIUS = 16;
const FOUR_ARROWS = "M0 -7.5l3 3.5h-6zM0 7.5l3 -3.5h-6zM-7.5 0l3.5 3v-6zM7.5 0l-3.5 3v-6z";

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

/** @param {Styling} styling */
export function handlesLayer(styling) {
  const element = svg("g", { class: "handles" });

  /**
   * @param {{marks: Mark[], handles: Scene["handles"], viewport: Viewport, selected: Target | null}} shown
   * @returns {Map<string, {element: Element, place: Point}>} each handle, by its name
   */
  function draw({ marks: all, handles, viewport, selected }) {
    const marks = byLayer(all).handles;
    const drawn = new Map();
    fill(element, marks.length, knob).forEach((handle, k) => {
      const { name, title, role } = marks[k];
      const pixel = viewport.toPixel(handles[name]);
      set(handle, {
        "data-handle": name,
        "data-light": styling.lightOf(role),
        "aria-label": title,
        class: selected === name ? "selected" : null,
        color: styling.colourOf(role),
        transform: `translate(${pixel})`,
      });
      drawn.set(name, { element: handle, place: handles[name] });
    });
    return drawn;
  }

  return { element, draw };
}
