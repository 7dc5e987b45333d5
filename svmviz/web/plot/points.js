// The scene's own points and handles. They are placed here, so they never wait for the server.
/** @import { App } from "../app.js" */
/** @import { Point } from "../types.js" */
import { fill, html, set, setText, show, svg, watcher } from "../dom.js";
import { format } from "../numbers.js";
import { positionOf } from "../state/classes.js";
import { classRole, crowdLayer } from "./crowd.js";
import { handlesLayer } from "./handles.js";
import { lightOf } from "./lighting.js";
import { motionOf } from "./motion.js";
import { markerScale, symbol } from "./shapes.js";

export { handlesOf } from "./handles.js";

/** More points than this are a crowd, and go on a canvas. */
const MOST_ELEMENTS = 500;

/** @param {App} app */
export const showsCrowd = (app) => app.showsPoints && app.scene.data.points.length > MOST_ELEMENTS;

/**
 * The role of each point on show: the one that the frame gives it, or else that of its class.
 * @param {App} app
 */
function rolesOf(app) {
  if (!app.showsPoints) return [];
  const given = app.aligned ? app.sync.frame?.looks : null;
  return app.scene.data.labels.map((label, index) => given?.[index] || classRole(label));
}

/**
 * How a point of this role looks at each of these places.
 * @param {App} app
 * @param {string} role
 * @param {Point[]} places
 */
function pointAttributes(app, role, places) {
  const look = app.setup.looks[role];
  const radius = look.radius * markerScale(app.scene.data.points.length);
  // The place goes into the path, as a transform on each point would cost the browser in every frame.
  const symbols = places.map((place) => symbol(look.shape, radius, app.viewport.toPixel(place)));
  return {
    d: symbols.join(""),
    fill: app.palette[look.colour],
    "fill-opacity": look.fill,
    // A point with no fill is drawn by a badge, which the usual pale rim would cover.
    stroke: look.fill ? null : "none",
  };
}

/**
 * The points for a picture of the board: a path for each look.
 * @param {App} app
 */
export function pointPaths(app) {
  const roles = rolesOf(app);
  return [...new Set(roles)].map((role) => {
    const own = app.scene.data.points.filter((_, index) => roles[index] === role);
    return svg("path", { ...pointAttributes(app, role, own), "data-points": role });
  });
}

/** @param {App} app */
export function pointsLayer(app) {
  const crowd = crowdLayer(app);
  const selectedInCrowd = svg("path");
  const paths = svg("g", { class: "points" });
  const handles = handlesLayer(app);
  const haloNumber = svg("text", { x: 15, y: 22 });
  const halo = svg("g", { class: "halo" }, svg("circle", { r: 15 }), haloNumber);
  const cursor = svg("path", { class: "cursor", d: "M-12 0h8m8 0h8M0 -12v8m0 8v8" });
  const surface = svg("svg", {}, selectedInCrowd, paths, handles.element, halo, cursor);
  const element = html("div", { class: "clip own" }, crowd.element, surface);

  const motion = motionOf(app);
  const newStep = motion.watch();
  const [newPoints, newStyle] = [watcher(), watcher()];
  /** What is on the screen. */
  let drawn = {
    points: /** @type {Point[]} */ ([]),
    labels: /** @type {number[]} */ ([]),
    roles: /** @type {string[]} */ ([]),
    viewport: app.viewport,
  };
  /** @type {ReturnType<typeof handles.draw>} */
  let drawnHandles = new Map();

  const moveTo = (/** @type {Point} */ point) => `translate(${app.viewport.toPixel(point)})`;
  const newPath = (/** @type {number} */ index) =>
    svg("path", { "data-point": index, role: "img", tabindex: -1 });

  /** Only the points that have changed are touched. @param {string[]} roles */
  function drawPaths(roles) {
    const { points, labels, classes } = app.scene.data;
    const lit = String(app.litRoles);
    const restyled = newStyle(app.viewport, app.palette, markerScale(points.length), classes, lit);
    fill(paths, roles.length, newPath).forEach((path, index) => {
      const [point, label, role] = [points[index], labels[index], roles[index]];
      const isDrawn =
        point === drawn.points[index] &&
        label === drawn.labels[index] &&
        role === drawn.roles[index];
      if (isDrawn && !restyled) return;
      const attributes = pointAttributes(app, role, [point]);
      const name = `Point ${index + 1}, ${classes[positionOf(label)]}`;
      set(path, {
        ...attributes,
        color: attributes.fill,
        "data-label": label,
        "data-light": lightOf(app, role, classRole(label)),
        "aria-label": `${name}, at ${format(point[0])}, ${format(point[1])}`,
      });
    });
  }

  function drawPoints() {
    const { points, labels } = app.scene.data;
    const roles = rolesOf(app);
    const isCrowd = showsCrowd(app);
    const selected = isCrowd && typeof app.selected === "number" ? app.selected : null;
    show(crowd.element, isCrowd);
    if (isCrowd) crowd.draw(roles, selected);
    show(selectedInCrowd, selected !== null);
    if (selected !== null)
      set(selectedInCrowd, pointAttributes(app, roles[selected], [points[selected]]));
    const pathRoles = isCrowd ? [] : roles;
    drawPaths(pathRoles);
    drawn = { points, labels, roles: pathRoles, viewport: app.viewport };
  }

  function drawHalo() {
    const highlighted = app.showsPoints ? app.highlighted : null;
    show(halo, highlighted !== null);
    if (highlighted === null) return;
    const transform = moveTo(app.scene.data.points[highlighted]);
    set(halo, { transform, "data-highlight": highlighted });
    const name = `#${highlighted + 1}`;
    const isLabelled = app.marks.some((mark) => mark.kind === "label" && mark.text.plain === name);
    setText(haloNumber, isLabelled ? "" : name);
  }

  /**
   * Sends points and handles gliding from where they were, and fades in those that are new.
   * @param {typeof drawn} before
   * @param {typeof drawnHandles} handlesBefore
   * @returns {boolean} whether anything glides
   */
  function animateFrom(before, handlesBefore) {
    /** @type {{element: Element, from: Point, to: Point}[]} */
    const journeys = [];
    if (before.roles.length === drawn.roles.length) {
      [...paths.children].forEach((path, index) => {
        const from = before.viewport.toPixel(before.points[index]);
        journeys.push({ element: path, from, to: app.viewport.toPixel(drawn.points[index]) });
      });
    } else motion.fadeIn(paths, { afterGlide: false });
    for (const [name, { element: handle, pixel }] of drawnHandles) {
      const from = handlesBefore.get(name)?.pixel;
      if (from) journeys.push({ element: handle, from, to: pixel });
      else motion.fadeIn(handle, { afterGlide: false });
    }
    const moves = journeys.filter(
      ({ from, to }) => Math.hypot(to[0] - from[0], to[1] - from[1]) > 1,
    );
    for (const { element: moved, from, to } of moves) motion.glide(moved, from, to);
    if (moves.length === 0) return false;
    motion.fadeIn(halo, { afterGlide: true });
    return true;
  }

  /** @returns {boolean} whether points or handles have just begun to glide */
  function draw() {
    const [before, handlesBefore] = [drawn, drawnHandles];
    const { scene, viewport, palette, showsPoints, selected, aligned } = app;
    const looks = aligned && app.sync.frame?.looks;
    const lit = String(app.litRoles);
    if (newPoints(scene.data, viewport, palette, showsPoints, selected, looks, lit)) drawPoints();
    drawnHandles = handles.draw();
    drawHalo();
    show(cursor, showsPoints && app.cursor !== null && selected === null);
    if (app.cursor) set(cursor, { transform: moveTo(app.cursor) });
    return newStep() && motion.isAllowed && animateFrom(before, handlesBefore);
  }

  return { element, draw };
}
