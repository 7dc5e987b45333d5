// The changes that a user makes to a scene by hand.
/** @import { Bounds, Data, Edit, Point, Scene }  from "../types.js" */
import { rounded } from "../numbers.js";

/**
 * An edit by hand, which makes the points the user's own.
 * @param {(data: Data) => Partial<Data>} change
 * @returns {Edit}
 */
function byUser(change) {
  /** @type {Edit} */
  const edit = (scene) => ({
    ...scene,
    data: { ...scene.data, ...change(scene.data), origin: "user" },
  });
  return Object.assign(edit, { byHand: true });
}

/** @param {Edit} edit */
export const isByHand = (edit) => "byHand" in edit;

/** @type {(point: Point, label: 1 | -1) => Edit} */
export const add = (point, label) =>
  byUser(({ points, labels }) => ({ points: [...points, point], labels: [...labels, label] }));

/** @type {(index: number, to: Point) => Edit} */
export const move = (index, to) =>
  byUser(({ points }) => ({ points: points.map((point, i) => (i === index ? to : point)) }));

/** @type {(label: 1 | -1) => 1 | -1} */
const opposite = (label) => (label === 1 ? -1 : 1);

/**
 * After a flip or a removal other points are held out, and those may have helped to set the scales.
 * @type {(units: Data["standardised"]) => Data["standardised"]}
 */
const withNoneHeldOut = (units) => units && { ...units, held_out_seed: null };

/** @type {(index: number) => Edit} */
export const flip = (index) =>
  byUser(({ labels, standardised }) => ({
    standardised: withNoneHeldOut(standardised),
    labels: labels.map((label, i) => (i === index ? opposite(label) : label)),
  }));

/** @type {(index: number) => Edit} */
export const remove = (index) =>
  byUser(({ points, labels, standardised }) => ({
    standardised: withNoneHeldOut(standardised),
    points: points.filter((_, i) => i !== index),
    labels: labels.filter((_, i) => i !== index),
  }));

/** @type {(key: "axes" | "classes", position: number, name: string) => Edit} */
export const rename = (key, position, name) =>
  byUser((data) => ({ [key]: data[key].with(position, name) }));

/**
 * An empty board. The view stays, unless it was in some data's own units.
 * @type {(blank: Data) => Edit}
 */
export const clear = (blank) =>
  byUser(({ axes, window, stretched }) =>
    axes.join() === blank.axes.join() ? { ...blank, window, stretched } : blank,
  );

/** @type {(window: Bounds) => Edit} */
export const look = (window) => (scene) => ({ ...scene, data: { ...scene.data, window } });

/** @type {(name: string, to: Point) => Edit} */
export const moveHandle = (name, to) => (scene) => ({
  ...scene,
  handles: { ...scene.handles, [name]: to },
});

/**
 * When other points bring another window, the handles keep their place on the screen.
 * @param {Scene} before
 * @param {Scene} scene
 * @returns {Scene}
 */
export function withHandlesInView(before, scene) {
  const [from, to] = [before.data.window, scene.data.window];
  const untouched = JSON.stringify(scene.handles) === JSON.stringify(before.handles);
  if (!untouched || scene.data.points === before.data.points || String(from) === String(to))
    return scene;
  /** @type {(value: number, k: number) => number} */
  const carry = (value, k) => {
    const share = Math.min(
      Math.max((value - from[2 * k]) / (from[2 * k + 1] - from[2 * k]), 0.02),
      0.98,
    );
    return rounded(to[2 * k] + share * (to[2 * k + 1] - to[2 * k]), 12);
  };
  const moved = Object.entries(scene.handles).map(([name, place]) => [name, place.map(carry)]);
  return { ...scene, handles: Object.fromEntries(moved) };
}
