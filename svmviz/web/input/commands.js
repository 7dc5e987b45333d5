// What the pointer, the keys and the buttons all do.
/** @import { App } from "../app.js" */
/** @import { Bounds, Edit, Point } from "../types.js" */
/** @import { Viewport } from "../plot/viewport.js" */
import { format } from "../numbers.js";
import { handlesOf } from "../plot/points.js";
import { boundsOf } from "../plot/viewport.js";
import { CLASSES, positionAddedBy } from "../state/classes.js";
import * as edits from "../state/edits.js";
import { nearestAllowed } from "../state/movable.js";
import { getAt, withAt } from "../state/paths.js";

/** The position of a new point's class: the tool's, or else the first. @param {App} app */
export const positionToAdd = (app) => Math.max(positionAddedBy(app.tool), 0);

const labelToAdd = (/** @type {App} */ app) => CLASSES[positionToAdd(app)].label;

/**
 * @param {App} app
 * @param {Point} point
 */
function isInRange(app, point) {
  const [least, most] = app.setup.coordinate_limits;
  const fine = point.every(
    (value) => value === 0 || (Math.abs(value) >= least && Math.abs(value) <= most),
  );
  if (!fine)
    app.warn(`A coordinate must be 0, or from ${format(least)} to ${format(most, 1)} in size.`);
  return fine;
}

/**
 * @param {App} app
 * @param {Point} point
 * @param {object} [gesture]
 * @returns {boolean} whether it was added
 */
export function addPoint(app, point, gesture) {
  const { point_limit } = app.setup;
  if (app.scene.data.points.length >= point_limit) {
    app.warn(`This lesson takes at most ${point_limit} points.`);
    return false;
  }
  if (!isInRange(app, point)) return false;
  app.store.edit(edits.add(point, labelToAdd(app)), gesture);
  return true;
}

/**
 * Add by a click or a key. Under Snap that can land on an equal point, which it would only hide.
 * @param {App} app
 * @param {Point} point
 */
export function placePoint(app, point) {
  if (!app.showsPoints) return;
  const { points, labels } = app.scene.data;
  const twin = points.findIndex(
    (other, k) => String(other) === String(point) && labels[k] === labelToAdd(app),
  );
  if (twin < 0) addPoint(app, point);
  else app.warn(`Point ${twin + 1} is already there. To add a twin, type its coordinates.`);
}

/**
 * @param {App} app
 * @param {number | string} target a point's index, or a handle's name
 */
export function placeOf(app, target) {
  return typeof target === "number" ? app.scene.data.points[target] : app.scene.handles[target];
}

/**
 * @param {App} app
 * @param {number | string} target
 * @param {Point} to
 * @param {object} [gesture]
 */
export function moveTo(app, target, to, gesture) {
  const from = placeOf(app, target);
  if (!from || String(from) === String(to) || !isInRange(app, to)) return;
  const held = app.tour.whyHeld(target);
  if (held) {
    app.warn(held);
    return;
  }
  if (gesture) app.moving();
  app.store.edit(
    typeof target === "number" ? edits.move(target, to) : edits.moveHandle(target, to),
    gesture,
  );
}

/**
 * @param {App} app
 * @param {number} index
 */
export function removePoint(app, index) {
  app.selected = app.hovered = null;
  app.store.edit(edits.remove(index));
}

/**
 * @param {App} app
 * @param {Bounds} window
 * @param {object} [gesture]
 */
function lookAt(app, window, gesture) {
  const [left, right, bottom, top] = window;
  const farthest = Math.max(...window.map(Math.abs));
  // Past these limits, floats could no longer tell one pixel from the next.
  const sharp = [
    [left, right],
    [bottom, top],
  ].every(([low, high]) => high - low > 1e-11 * Math.abs(low) + 1e-24);
  if (!app.showsPoints || !sharp || farthest > 10 * app.setup.coordinate_limits[1]) return;
  if (gesture) app.moving();
  app.store.edit(edits.look(window), gesture);
}

/**
 * Magnify the view `from` about one pixel, and carry that spot to another.
 * @param {App} app
 * @param {{factor?: number, about?: Point, to?: Point, from?: Viewport, gesture?: object}} move
 */
export function moveView(app, { factor = 1, about, to, from = app.viewport, gesture }) {
  const anchor = about ?? [from.width / 2, from.height / 2];
  const target = to ?? anchor;
  /** @type {(x: number, y: number) => Point} */
  const source = (x, y) =>
    from.fromPixel([anchor[0] + (x - target[0]) / factor, anchor[1] + (y - target[1]) / factor]);
  const [[left, bottom], [right, top]] = [source(0, from.height), source(from.width, 0)];
  lookAt(app, [left, right, bottom, top], gesture);
}

/** @param {App} app */
export function showEveryPoint(app) {
  const all = [
    ...app.scene.data.points,
    ...handlesOf(app).map(({ name }) => app.scene.handles[name]),
  ];
  lookAt(app, all.length ? boundsOf(all) : app.setup.blank.window);
}

/**
 * Pan just enough to bring a place into view.
 * @param {App} app
 * @param {Point} point
 * @param {object} [gesture]
 */
export function reveal(app, point, gesture) {
  const about = app.viewport.toPixel(point);
  const limits = [app.viewport.width, app.viewport.height];
  const [x, y] = about.map((pixel, k) =>
    pixel < 0 ? 30 : pixel > limits[k] ? limits[k] - 30 : pixel,
  );
  if (x !== about[0] || y !== about[1]) moveView(app, { about, to: [x, y], gesture });
}

/**
 * @param {App} app
 * @param {{path: string, action?: string, swaps_with?: string}} control
 * @param {unknown} wanted
 * @param {object} [gesture]
 */
export function changeControl(app, control, wanted, gesture) {
  const { path, action, swaps_with: partner } = control;
  const { movable } = app.tour;
  const { value, reason } = movable
    ? nearestAllowed(path, wanted, getAt(app.scene, path), movable)
    : { value: wanted, reason: "" };
  if (reason) app.warn(reason);
  /** @type {Edit} */
  const edit = (scene) => {
    const old = getAt(scene, path);
    if (old === value) return scene;
    const clashes = partner && getAt(scene, partner) === value;
    return withAt(clashes ? withAt(scene, partner, old) : scene, path, value);
  };
  if (gesture) app.moving();
  if (action) app.store.act(action, edit, gesture);
  else app.store.edit(edit, gesture);
}

/** Hands out one gesture for each burst of calls, such as the turns of a wheel. */
export function bursts() {
  let [gesture, last] = [{}, 0];
  return () => {
    if (performance.now() - last > 500) gesture = {};
    last = performance.now();
    return gesture;
  };
}
