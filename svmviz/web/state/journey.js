// The scenes that lie between two scenes: those that a hand would pass through.
/** @import { Bounds, Point, Scene, Setup, Slider } from "../types.js" */
import { rootOf, rounded, toMultiple } from "../numbers.js";
import { matchPoints } from "./matching.js";
import { getAt, withAt } from "./paths.js";

/**
 * One part of a scene that moves. `at` gives its value after a share of the way, between 0 and 1.
 * @typedef {{path: string, start: unknown, at: (share: number) => unknown}} Move
 */

/** A place on the way is a short decimal, and no coarser than this share of the window. */
const FINENESS = 1e-3;

/** @type {(from: number, to: number, share: number) => number} */
const mix = (from, to, share) => from + share * (to - from);

/**
 * @param {string} path of a point or a handle
 * @param {Point | undefined} start
 * @param {Scene} to
 * @returns {Move[]}
 */
function placeMoves(path, start, to) {
  const end = getAt(to, path);
  if (!start || String(start) === String(end)) return [];
  const [left, right, bottom, top] = to.data.window;
  const steps = [right - left, top - bottom].map(
    (side) => 10 ** Math.floor(Math.log10(FINENESS * side)),
  );
  const at = (/** @type {number} */ share) =>
    start.map((value, k) => toMultiple(mix(value, end[k], share), steps[k]));
  return [{ path, start, at }];
}

/** @type {(start: Bounds, end: Bounds) => Move[]} */
function windowMoves(start, end) {
  if (String(start) === String(end)) return [];
  const at = (/** @type {number} */ share) => start.map((edge, k) => mix(edge, end[k], share));
  return [{ path: "data.window", start, at }];
}

/** @type {(from: Scene, to: Scene) => Move[]} */
function boardMoves(from, to) {
  // Half-way between millimetres and grams there is no scene.
  const unitsOf = (/** @type {Scene} */ { data }) => String([data.axes, data.stretched]);
  if (unitsOf(from) !== unitsOf(to)) return [];
  const points = matchPoints(from.data, to.data).flatMap((source, index) =>
    source === null ? [] : placeMoves(`data.points.${index}`, from.data.points[source], to),
  );
  const handles = Object.keys(to.handles).flatMap((name) =>
    placeMoves(`handles.${name}`, from.handles[name], to),
  );
  return [...points, ...handles, ...windowMoves(from.data.window, to.data.window)];
}

/**
 * A slider goes at an even pace along its track, which has steps or else is logarithmic.
 * @type {(slider: Slider, from: Scene, to: Scene) => Move[]}
 */
function sliderMoves({ path, span, step, whole, power, action }, from, to) {
  const [start, end] = [getAt(from, path), getAt(to, path)];
  // A value that takes an action to set is only right together with that action's result.
  if (start === undefined || end === undefined || start === end || action) return [];
  // Null is ∞, which lies just past the end of the track.
  const lastFinite = Math.max(span[1], start ?? end);
  const [first, last] = [start ?? lastFinite, end ?? lastFinite];
  /** @param {number} share */
  function at(share) {
    if (step) return toMultiple(mix(first, last, share), step);
    const value = first * (last / first) ** share;
    return whole ? Math.round(value) : rootOf(rounded(value ** power, 3), power);
  }
  return [{ path, start, at }];
}

/**
 * What cannot move, such as a choice or the number of points, is as in `to` from the outset. So a
 * point has one index all the way.
 * @param {Scene} from
 * @param {Scene} to
 * @param {Setup["controls"]} controls
 * @returns {((share: number) => Scene) | null} null if nothing moves
 */
export function journey(from, to, controls) {
  const moves = [
    ...boardMoves(from, to),
    ...controls.flatMap((one) => (one.kind === "slider" ? sliderMoves(one, from, to) : [])),
  ];
  if (moves.length === 0) return null;
  return (share) => {
    if (share >= 1) return to;
    let scene = to;
    for (const { path, start, at } of moves)
      scene = withAt(scene, path, share > 0 ? at(share) : start);
    return scene;
  };
}
