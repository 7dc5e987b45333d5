// The key to a chart's shades: a strip of them, with the value at which each begins.
/** @import { Styling } from "../state/styling.js" */
/** @import { Panel } from "../types.js" */
import { svg } from "../dom.js";
import { paint } from "./shapes.js";

const SHADE = { width: 38, height: 9 }; // pixels
const TYPE_SIZE = 12;
const INSET = 10; // room for the first value, which is centred on the strip's end

/**
 * @param {Panel["shades"]} shades
 * @param {Styling} styling
 */
export function colourBar(shades, { looks, palette }) {
  const parts = shades.flatMap(({ role, start }, k) => {
    const x = INSET + k * SHADE.width;
    const under = { x, y: SHADE.height + TYPE_SIZE + 1, "text-anchor": "middle" };
    return [
      svg("rect", { x, ...SHADE, ...paint(looks[role], palette) }),
      svg("text", { ...under, "font-size": TYPE_SIZE, fill: palette.muted }, start),
    ];
  });
  const size = { width: INSET + shades.length * SHADE.width, height: SHADE.height + TYPE_SIZE + 4 };
  return svg("svg", { class: "colour-bar", ...size, "aria-hidden": true }, ...parts);
}
