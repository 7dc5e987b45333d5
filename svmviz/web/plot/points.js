// The scene's own points and handles. They are placed here, so they never wait for the server.
/** @import { Styling } from "../state/styling.js" */
/** @import { Viewport } from "../state/viewport.js" */
/** @import { Mark, Point, Scene, Target } from "../types.js" */
/** @import { Motion } from "./motion.js" */
/** @import { ShownPoints } from "./types.js" */
import { fill, html, set, setText, show, svg, watcher } from "../dom.js";
import { format } from "../numbers.js";
import { positionOf } from "../state/classes.js";
import { classRole, crowdLayer } from "./crowd.js";
import { handlesLayer } from "./handles.js";
import { markerScale, symbol } from "./shapes.js";

/**
 * @typedef {object} Pointing
 * @property {Target | null} selected
 * @property {number | null} highlighted
 * @property {Point | null} cursor
 * @typedef {ShownPoints & Pointing & {marks: Mark[], handles: Scene["handles"]}} Shown
 */

/** More points than this are a crowd, and go on a canvas. */
const MOST_ELEMENTS = 500;

/** @param {ShownPoints} shown */
export const showsCrowd = ({ showsPoints, data }) =>
  showsPoints && data.points.length > MOST_ELEMENTS;

/**
 * The role of each point on show: the one that the frame gives it, or else that of its class.
 * @param {ShownPoints} shown
 */
function rolesOf({ showsPoints, data, givenRoles }) {
  if (!showsPoints) return [];
  return data.labels.map((label, index) => givenRoles?.[index] || classRole(label));
}

/**
 * How a point of this role looks at each of these places.
 * @param {Styling} styling
 * @param {ShownPoints} shown
 * @param {string} role
 * @param {Point[]} places
 */
function pointAttributes(styling, { data, viewport }, role, places) {
  const look = styling.looks[role];
  const radius = look.radius * markerScale(data.points.length);
  // The place goes into the path, as a transform on each point would cost the browser in every frame.
  const symbols = places.map((place) => symbol(look.shape, radius, viewport.toPixel(place)));
  return {
    d: symbols.join(""),
    fill: styling.palette[look.colour],
    "fill-opacity": look.fill,
    // A point with no fill is drawn by a badge, which the usual pale rim would cover.
    stroke: look.fill ? null : "none",
  };
}

/**
 * The points for a picture of the board: a path for each look.
 * @param {Styling} styling
 * @param {ShownPoints} shown
 */
export function pointPaths(styling, shown) {
  const roles = rolesOf(shown);
  return [...new Set(roles)].map((role) => {
    const own = shown.data.points.filter((_, index) => roles[index] === role);
    return svg("path", { ...pointAttributes(styling, shown, role, own), "data-points": role });
  });
}

/**
 * @param {Styling} styling
 * @param {Motion} motion
 */
export function pointsLayer(styling, motion) {
  const crowd = crowdLayer(styling);
  const selectedInCrowd = svg("path");
  const paths = svg("g", { class: "points" });
  const handles = handlesLayer(styling);
  const haloNumber = svg("text", { x: 15, y: 22 });
  const halo = svg("g", { class: "halo" }, svg("circle", { r: 15 }), haloNumber);
  const cursor = svg("path", { class: "cursor", d: "M-12 0h8m8 0h8M0 -12v8m0 8v8" });
  const surface = svg("svg", {}, selectedInCrowd, paths, handles.element, halo, cursor);
  const element = html("div", { class: "clip own" }, crowd.element, surface);

  const newStep = motion.watch();
  const [newPoints, newStyle] = [watcher(), watcher()];
  /** What is on the screen. */
  let drawn = {
    points: /** @type {Point[]} */ ([]),
    labels: /** @type {number[]} */ ([]),
    roles: /** @type {string[]} */ ([]),
    viewport: /** @type {Viewport | null} */ (null),
  };
  /** @type {ReturnType<typeof handles.draw>} */
  let drawnHandles = new Map();

  /** @type {(point: Point, viewport: Viewport) => string} */
  const moveTo = (point, viewport) => `translate(${viewport.toPixel(point)})`;
  const newPath = (/** @type {number} */ index) =>
    svg("path", { "data-point": index, role: "img", tabindex: -1 });

  /**
   * Only the points that have changed are touched.
   * @param {Shown} shown
   * @param {string[]} roles
   */
  function drawPaths(shown, roles) {
    const { points, labels, classes } = shown.data;
    const lit = String(styling.litRoles);
    const restyled = newStyle(
      shown.viewport,
      styling.palette,
      markerScale(points.length),
      classes,
      lit,
    );
    fill(paths, roles.length, newPath).forEach((path, index) => {
      const [point, label, role] = [points[index], labels[index], roles[index]];
      const isDrawn =
        point === drawn.points[index] &&
        label === drawn.labels[index] &&
        role === drawn.roles[index];
      if (isDrawn && !restyled) return;
      const attributes = pointAttributes(styling, shown, role, [point]);
      const name = `Point ${index + 1}, ${classes[positionOf(label)]}`;
      set(path, {
        ...attributes,
        color: attributes.fill,
        "data-label": label,
        "data-light": styling.lightOf(role, classRole(label)),
        "aria-label": `${name}, at ${format(point[0])}, ${format(point[1])}`,
      });
    });
  }

  /** @param {Shown} shown */
  function drawPoints(shown) {
    const { points, labels } = shown.data;
    const roles = rolesOf(shown);
    const isCrowd = showsCrowd(shown);
    const selected = isCrowd && typeof shown.selected === "number" ? shown.selected : null;
    show(crowd.element, isCrowd);
    if (isCrowd) crowd.draw(shown, roles, selected);
    show(selectedInCrowd, selected !== null);
    if (selected !== null)
      set(selectedInCrowd, pointAttributes(styling, shown, roles[selected], [points[selected]]));
    const pathRoles = isCrowd ? [] : roles;
    drawPaths(shown, pathRoles);
    drawn = { points, labels, roles: pathRoles, viewport: shown.viewport };
  }

  /** @param {Shown} shown */
  function drawHalo(shown) {
    const highlighted = shown.showsPoints ? shown.highlighted : null;
    show(halo, highlighted !== null);
    if (highlighted === null) return;
    const transform = moveTo(shown.data.points[highlighted], shown.viewport);
    set(halo, { transform, "data-highlight": highlighted });
    const name = `#${highlighted + 1}`;
    const isLabelled = shown.marks.some(
      (mark) => mark.kind === "label" && mark.text.plain === name,
    );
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
    const [then, now] = [before.viewport, drawn.viewport];
    if (then && now && before.roles.length === drawn.roles.length) {
      [...paths.children].forEach((path, index) => {
        const from = then.toPixel(before.points[index]);
        journeys.push({ element: path, from, to: now.toPixel(drawn.points[index]) });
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

  /**
   * @param {Shown} shown
   * @returns {boolean} whether points or handles have just begun to glide
   */
  function draw(shown) {
    const [before, handlesBefore] = [drawn, drawnHandles];
    const { data, viewport, showsPoints, selected, givenRoles } = shown;
    const lit = String(styling.litRoles);
    if (newPoints(data, viewport, styling.palette, showsPoints, selected, givenRoles, lit))
      drawPoints(shown);
    drawnHandles = handles.draw(shown);
    drawHalo(shown);
    show(cursor, showsPoints && shown.cursor !== null && selected === null);
    if (shown.cursor) set(cursor, { transform: moveTo(shown.cursor, viewport) });
    return newStep() && motion.isAllowed && animateFrom(before, handlesBefore);
  }

  return { element, draw };
}
