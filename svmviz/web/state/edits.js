// The changes that a user makes to a scene by hand.
/** @import { Bounds, ClassLabel, Data, Edit, Point, Scene }  from "../types.js" */
import { rounded } from "../numbers.js";
import { CLASSES, namesInUse, namesUpTo, positionOf } from "./classes.js";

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

/** @type {(point: Point, label: ClassLabel) => Edit} */
export const add = (point, label) =>
  byUser(({ points, labels, classes }) => ({
    points: [...points, point],
    labels: [...labels, label],
    classes: namesUpTo(classes, positionOf(label)),
  }));

/** @type {(index: number, to: Point) => Edit} */
export const move = (index, to) =>
  byUser(({ points }) => ({ points: points.map((point, i) => (i === index ? to : point)) }));

/**
 * After the last class comes the first. @type {(label: ClassLabel, count: number) => ClassLabel}
 */
const nextLabel = (label, count) => CLASSES[(positionOf(label) + 1) % count].label;

/**
 * After a flip or a removal other points are held out, and those may have helped to set the scales.
 * @type {(units: Data["standardised"]) => Data["standardised"]}
 */
const withNoneHeldOut = (units) => units && { ...units, held_out_seed: null };

/** Gives a point the next class, which of two is the other. @type {(index: number) => Edit} */
export const flip = (index) =>
  byUser(({ labels, classes, standardised }) => ({
    standardised: withNoneHeldOut(standardised),
    labels: labels.map((label, i) => (i === index ? nextLabel(label, classes.length) : label)),
  }));

/** @type {(index: number, to: ClassLabel) => Edit} */
export const relabel = (index, to) =>
  byUser((data) => {
    const labels = data.labels.map((label, i) => (i === index ? to : label));
    const classes = namesInUse(namesUpTo(data.classes, positionOf(to)), labels);
    return { standardised: withNoneHeldOut(data.standardised), labels, classes };
  });

/** @type {(index: number) => Edit} */
export const remove = (index) =>
  byUser((data) => {
    const labels = data.labels.filter((_, i) => i !== index);
    return {
      standardised: withNoneHeldOut(data.standardised),
      points: data.points.filter((_, i) => i !== index),
      labels,
      classes: namesInUse(data.classes, labels),
    };
  });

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

/**
 * Whether two scenes differ in nothing but how they are looked at.
 * @param {Scene} one
 * @param {Scene} other
 */
export function isSameProblem(one, other) {
  const facts = (/** @type {Scene} */ { data, kernel, params, handles, seed }) =>
    JSON.stringify([data.points, data.labels, kernel, params, handles, seed]);
  return facts(one) === facts(other);
}
