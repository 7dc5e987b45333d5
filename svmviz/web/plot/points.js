// The scene's own points and handles. They are placed here, so they never wait for the server.
/** @import { App } from "../app.js" */
/** @import { Point } from "../types.js" */
import { fill, html, set, setText, show, svg, watcher } from "../dom.js";
import { format } from "../numbers.js";
import { markerScale, symbol } from "./shapes.js";

const SVG_LIMIT = 500;

/** @param {App} app */
export const handlesOf = (app) => app.marks.filter((mark) => mark.kind === "handle");

/**
 * @param {App} app
 * @param {number} index
 */
const roleOf = (app, index) =>
  (app.aligned && app.sync.frame?.looks?.[index]) ||
  (app.scene.data.labels[index] > 0 ? "plus" : "minus");

/**
 * The points for a picture of the board: a path for each look.
 * @param {App} app
 */
export function pointPaths(app) {
  const points = app.showsPoints ? app.scene.data.points : [];
  const roles = points.map((_, index) => roleOf(app, index));
  return [...new Set(roles)].map((role) => {
    const own = points.filter((_, index) => roles[index] === role);
    const { shape, radius, colour, fill: opacity } = app.setup.looks[role];
    const size = radius * markerScale(points.length);
    const d = own.map((point) => symbol(shape, size, app.viewport.toPixel(point))).join("");
    return svg("path", {
      d,
      fill: app.palette[colour],
      "fill-opacity": opacity,
      "data-points": role,
    });
  });
}

/** @param {App} app */
export function pointsLayer(app) {
  const canvas = html("canvas", { class: "crowd" });
  const [points, handles] = [svg("g", { class: "points" }), svg("g", { class: "handles" })];
  const number = svg("text", { x: 15, y: 22 });
  const halo = svg("g", { class: "halo" }, svg("circle", { r: 15 }), number);
  const cursor = svg("path", { class: "cursor", d: "M-12 0h8m8 0h8M0 -12v8m0 8v8" });
  const element = html(
    "div",
    { class: "clip" },
    canvas,
    svg("svg", {}, points, handles, halo, cursor),
  );
  const [newPoints, newStyle] = [watcher(), watcher()];
  /** @type {{points: Point[], labels: number[], roles: string[]}} */
  let drawn = { points: [], labels: [], roles: [] };

  const place = (/** @type {Point} */ point) =>
    `translate(${app.viewport.toPixel(point).map((value) => value.toFixed(2))})`;

  function drawCrowd() {
    const sharpness = devicePixelRatio * (element.currentCSSZoom ?? 1);
    canvas.width = app.viewport.width * sharpness;
    canvas.height = app.viewport.height * sharpness;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** @type {Record<string, Path2D>} */
    const shapes = {};
    app.scene.data.points.forEach((point, index) => {
      const [x, y] = app.viewport.toPixel(point);
      pen.setTransform(sharpness, 0, 0, sharpness, x * sharpness, y * sharpness);
      const { colour, fill: opacity, shape, radius } = app.setup.looks[roleOf(app, index)];
      shapes[shape] ??= new Path2D(
        symbol(shape, radius * markerScale(app.scene.data.points.length)),
      );
      pen.fillStyle = app.palette[colour];
      pen.globalAlpha = opacity;
      pen.fill(shapes[shape]);
    });
  }

  function drawPoints() {
    const { data } = app.scene;
    const count = app.showsPoints ? data.points.length : 0;
    const crowded = count > SVG_LIMIT;
    const roles = data.points.map((_, index) => roleOf(app, index));
    const scale = markerScale(data.points.length);
    const restyled = newStyle(app.viewport, app.palette, scale, data.classes, app.showsPoints);
    show(canvas, crowded);
    if (crowded) drawCrowd();
    const make = (/** @type {number} */ index) =>
      svg("path", { "data-point": index, role: "img", tabindex: -1 });
    fill(points, crowded ? 0 : count, make).forEach((path, index) => {
      const [point, label] = [data.points[index], data.labels[index]];
      const same =
        point === drawn.points[index] &&
        label === drawn.labels[index] &&
        roles[index] === drawn.roles[index];
      if (same && !restyled) return;
      const look = app.setup.looks[roles[index]];
      const name = `Point ${index + 1}, ${data.classes[label > 0 ? 0 : 1]}`;
      set(path, {
        d: symbol(look.shape, look.radius * scale),
        fill: app.palette[look.colour],
        "fill-opacity": look.fill,
        transform: place(point),
        "data-label": label,
        "aria-label": `${name}, at ${format(point[0])}, ${format(point[1])}`,
      });
    });
    drawn = { ...data, roles };
  }

  function draw() {
    const { data, handles: places } = app.scene;
    if (newPoints(data, app.viewport, app.palette, app.showsPoints, app.sync.frame?.looks))
      drawPoints();
    const marks = handlesOf(app);
    fill(handles, marks.length, () => svg("circle", { r: 9, role: "img", tabindex: -1 })).forEach(
      (circle, k) => {
        const { name, title, role } = marks[k];
        set(circle, {
          "data-handle": name,
          "aria-label": title,
          class: app.selected === name ? "selected" : null,
          stroke: app.palette[app.setup.looks[role].colour],
          transform: place(places[name]),
        });
      },
    );
    const highlighted = app.showsPoints ? app.highlighted : null;
    show(halo, highlighted !== null);
    if (highlighted !== null) {
      set(halo, { transform: place(data.points[highlighted]), "data-highlight": highlighted });
      const name = `#${highlighted + 1}`;
      const isLabelled = app.marks.some((mark) => mark.kind === "label" && mark.text === name);
      setText(number, isLabelled ? "" : name);
    }
    show(cursor, app.showsPoints && app.cursor !== null && app.selected === null);
    if (app.cursor) set(cursor, { transform: place(app.cursor) });
  }

  return { element, draw };
}
