// Places along a curve, for a label that finds no room at its own anchor.
/** @import { Point } from "../types.js" */

/**
 * A pixel this near to a curve is on it. A curve in a drag has fewer corners, and so strays a
 * little.
 */
const ON_THE_CURVE = 3;

/** @type {(from: Point, to: Point) => number} */
const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** @type {(from: Point, to: Point, share: number) => Point} */
const between = (from, to, share) => [
  from[0] + share * (to[0] - from[0]),
  from[1] + share * (to[1] - from[1]),
];

/** @type {(pixel: Point, from: Point, to: Point) => boolean} */
function isOnSegment(pixel, from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const share = ((pixel[0] - from[0]) * dx + (pixel[1] - from[1]) * dy) / (dx * dx + dy * dy);
  const nearest = between(from, to, Math.min(Math.max(share, 0), 1));
  return distance(pixel, nearest) <= ON_THE_CURVE;
}

/**
 * Walks from a pixel along the curve that it lies on, and stops at the curve's end.
 * @param {Point[][]} curves in pixels
 * @param {Point} start
 * @param {number} length in pixels, and negative to walk backwards
 * @returns {Point} `start` itself, if it is on none of the curves
 */
export function walkAlong(curves, start, length) {
  for (const curve of curves) {
    const next = curve.findIndex((corner, k) => k > 0 && isOnSegment(start, curve[k - 1], corner));
    if (next < 0) continue;
    const isClosed = distance(curve[0], curve[curve.length - 1]) === 0;
    const [behind, ahead] = [curve.slice(0, next), curve.slice(next)];
    const [first, afterTheSeam] =
      length > 0 ? [ahead, behind] : [behind.toReversed(), ahead.toReversed()];
    let here = start;
    let left = Math.abs(length);
    for (const corner of isClosed ? [...first, ...afterTheSeam] : first) {
      const step = distance(here, corner);
      if (step > left) return between(here, corner, left / step);
      left -= step;
      here = corner;
    }
    return here;
  }
  return start;
}
