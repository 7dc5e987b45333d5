// Points that are too many for an element each, painted on a canvas.
/** @import { Styling } from "../state/styling.js" */
/** @import { Data } from "../types.js" */
/** @import { ShownPoints } from "./types.js" */
import { html, watcher } from "../dom.js";
import { classOf } from "../state/classes.js";
import { markerScale, symbol } from "./shapes.js";

const QUIET_OPACITY = 0.5;

/** @param {number} label */
export const classRole = (label) => classOf(label).role;

/** @param {Styling} styling */
export function crowdLayer(styling) {
  const canvas = html("canvas", { class: "crowd", hidden: "" });
  const newStyle = watcher();
  /** @type {{points: Data["points"], roles: string[]}} */
  let painted = { points: [], roles: [] };

  /**
   * @param {ShownPoints} shown
   * @param {string[]} roles
   * @param {number | null} leftOut
   */
  function paintAll({ data, viewport }, roles, leftOut) {
    const { points, labels } = data;
    const sharpness = devicePixelRatio * (canvas.currentCSSZoom ?? 1);
    canvas.width = viewport.width * sharpness;
    canvas.height = viewport.height * sharpness;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** @type {Record<string, Path2D>} */
    const shapes = {};
    points.forEach((point, index) => {
      if (index === leftOut) return;
      const role = roles[index];
      const look = styling.looks[role];
      const isQuiet = styling.lightOf(role, classRole(labels[index])) === "quiet";
      const [x, y] = viewport.toPixel(point);
      shapes[role] ??= new Path2D(symbol(look.shape, look.radius * markerScale(points.length)));
      pen.setTransform(sharpness, 0, 0, sharpness, x * sharpness, y * sharpness);
      pen.fillStyle = styling.palette[look.colour];
      pen.globalAlpha = isQuiet ? QUIET_OPACITY * look.fill : look.fill;
      pen.fill(shapes[role]);
    });
  }

  /**
   * @param {ShownPoints} shown
   * @param {string[]} roles of each of the scene's points
   * @param {number | null} leftOut a point that is drawn elsewhere, so that dragging it paints nothing here
   */
  function draw(shown, roles, leftOut) {
    const { points } = shown.data;
    const lit = String(styling.litRoles);
    const restyled = newStyle(shown.viewport, styling.palette, points.length, leftOut, lit);
    /** @type {(point: unknown, index: number) => boolean} */
    const isPainted = (point, index) =>
      index === leftOut ||
      (point === painted.points[index] && roles[index] === painted.roles[index]);
    if (restyled || !points.every(isPainted)) paintAll(shown, roles, leftOut);
    painted = { points, roles };
  }

  return { element: canvas, draw };
}
