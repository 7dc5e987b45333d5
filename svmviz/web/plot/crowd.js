// Points that are too many for an element each, painted on a canvas.
/** @import { App } from "../app.js" */
/** @import { Data } from "../types.js" */
import { html, watcher } from "../dom.js";
import { classOf } from "../state/classes.js";
import { lightOf } from "./lighting.js";
import { markerScale, symbol } from "./shapes.js";

const QUIET_OPACITY = 0.5;

/** @param {number} label */
export const classRole = (label) => classOf(label).role;

/** @param {App} app */
export function crowdLayer(app) {
  const canvas = html("canvas", { class: "crowd", hidden: "" });
  const newStyle = watcher();
  /** @type {{points: Data["points"], roles: string[]}} */
  let painted = { points: [], roles: [] };

  /**
   * @param {string[]} roles
   * @param {number | null} leftOut
   */
  function paintAll(roles, leftOut) {
    const { points, labels } = app.scene.data;
    const sharpness = devicePixelRatio * (canvas.currentCSSZoom ?? 1);
    canvas.width = app.viewport.width * sharpness;
    canvas.height = app.viewport.height * sharpness;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** @type {Record<string, Path2D>} */
    const shapes = {};
    points.forEach((point, index) => {
      if (index === leftOut) return;
      const role = roles[index];
      const look = app.setup.looks[role];
      const isQuiet = lightOf(app, role, classRole(labels[index])) === "quiet";
      const [x, y] = app.viewport.toPixel(point);
      shapes[role] ??= new Path2D(symbol(look.shape, look.radius * markerScale(points.length)));
      pen.setTransform(sharpness, 0, 0, sharpness, x * sharpness, y * sharpness);
      pen.fillStyle = app.palette[look.colour];
      pen.globalAlpha = isQuiet ? QUIET_OPACITY * look.fill : look.fill;
      pen.fill(shapes[role]);
    });
  }

  /**
   * @param {string[]} roles of each of the scene's points
   * @param {number | null} leftOut a point that is drawn elsewhere, so that dragging it paints nothing here
   */
  function draw(roles, leftOut) {
    const { points } = app.scene.data;
    const lit = String(app.litRoles);
    const restyled = newStyle(app.viewport, app.palette, points.length, leftOut, lit);
    /** @type {(point: unknown, index: number) => boolean} */
    const isPainted = (point, index) =>
      index === leftOut ||
      (point === painted.points[index] && roles[index] === painted.roles[index]);
    if (restyled || !points.every(isPainted)) paintAll(roles, leftOut);
    painted = { points, roles };
  }

  return { element: canvas, draw };
}
