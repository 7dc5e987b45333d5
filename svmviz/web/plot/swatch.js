/** @import { Look } from "../types.js" */
import { svg } from "../dom.js";
import { paint, segment, symbol } from "./shapes.js";

/**
 * A small sample of a role. Its colour is a CSS variable, so it follows the theme.
 * @param {Look} look
 * @param {string} kind of the mark that has this role
 */
export function swatch(look, kind = "dots") {
  const colours = [look.colour, look.wash ?? look.colour];
  const variables = Object.fromEntries(colours.map((name) => [name, `var(--${name})`]));
  let d = symbol(look.shape === "tag" ? "cross" : look.shape, Math.min(look.radius, 6));
  if (kind === "curves" || kind === "segments") d = segment([-8, 0], [8, 0], look.arrow);
  if (kind === "polygons" || kind === "field") d = "M-7 -5h14v10h-14z";
  const path = svg("path", { ...paint({ ...look, width: Math.min(look.width, 2) }, variables), d });
  return svg("svg", { viewBox: "-9 -8 18 16", class: "swatch", "aria-hidden": true }, path);
}
