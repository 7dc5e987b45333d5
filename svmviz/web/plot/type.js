// The sizes of a plot's type, and how much room a text takes.
/** @import { Letters } from "../types.js" */
import { lengthOf } from "./letters.js";

/** @typedef {{tick: number, title: number, label: number}} TypeSizes in pixels */

const SMALL = { tick: 12, title: 13.5, label: 14 };
const LARGE = { tick: 13, title: 15.5, label: 17 };
/** In pixels. On a narrower plot, as on a phone, large labels find no room between the points. */
const LEAST_WIDTH_FOR_LARGE = 420;
/** The usual width of a character, over the size of its type. */
const CHARACTER_WIDTH = 0.52;

/**
 * @param {boolean} isLarge the plot is the board, or has the board's place
 * @param {number} width of the plot, in pixels
 * @param {number} scale
 * @returns {TypeSizes}
 */
export function typeSizes(isLarge, width, scale) {
  const { tick, title, label } = isLarge && width >= LEAST_WIDTH_FOR_LARGE ? LARGE : SMALL;
  return { tick: tick * scale, title: title * scale, label: label * scale };
}

/**
 * An estimate in pixels, since measuring would force a layout in every frame of a drag.
 * @param {Letters} text
 * @param {number} size
 */
export function textWidth(text, size) {
  return CHARACTER_WIDTH * size * lengthOf(text);
}

/**
 * `size`, or a smaller one if the text would not fit, though never less than three quarters of it.
 * @param {Letters} text
 * @param {number} size
 * @param {number} room in pixels
 */
export function sizeToFit(text, size, room) {
  const width = textWidth(text, size);
  return width <= room ? size : size * Math.max(room / width, 0.75);
}
