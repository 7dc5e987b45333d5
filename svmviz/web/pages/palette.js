// The page's colours, light or dark as the host's text is.
/** @import { Page } from "../types.js" */

/** As a sum of red, green and blue. Lighter text than this stands on a dark page. */
const MID_GREY = 3 * 128;

/**
 * Set the colours on these elements, of which the first must be in the document.
 * @param {HTMLElement[]} elements
 * @param {Page["palettes"]} palettes
 */
export function paletteOn(elements, palettes) {
  // The host's text colour changes at once, while its theme's name lags behind a switch.
  const [red, green, blue] = getComputedStyle(elements[0])
    .color.match(/[\d.]+/g)
    ?.map(Number) ?? [0, 0, 0];
  const palette = palettes[red + green + blue > MID_GREY ? "dark" : "light"];
  for (const [name, colour] of Object.entries(palette))
    for (const element of elements) element.style.setProperty(`--${name}`, colour);
  return palette;
}
