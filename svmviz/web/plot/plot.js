// One drawing surface: axes, a field, marks and labels. The board and the charts share it.
/** @import { App } from "../app.js" */
/** @import { Axis, Mark } from "../types.js" */
/** @import { Shape } from "./kinds.js" */
/** @import { Box } from "./obstacles.js" */
/** @import { Viewport } from "./viewport.js" */

import { fill, html, set, svg, watcher } from "../dom.js";
import { waitsForNumbers } from "../present/reveal.js";
import { axesLayer } from "./axes.js";
import { fieldLayer } from "./field.js";
import { HANDLE_RADIUS } from "./handles.js";
import { byLayer, indexOf } from "./kinds.js";
import { labelLayer } from "./labels.js";
import { lightOf } from "./lighting.js";
import { motionOf } from "./motion.js";
import { Obstacles } from "./obstacles.js";
import { MOST_AT_FULL_SIZE, paint, pathOf } from "./shapes.js";
import { typeSizes } from "./type.js";

/** In pixels from its centre. A label any nearer to a point would seem to name it. */
const POINT_CLEARANCE = 10;

/** @typedef {{element: Element, role: string}} Drawn */

/**
 * The marks of the board that no hidden or unrevealed layer holds back.
 * @param {App} app
 * @param {Mark[]} marks
 */
function revealed(app, marks) {
  const hiddenLayers = [...app.scene.hidden, ...app.concealed];
  const hiddenRoles = app.setup.layers
    .filter(({ name }) => hiddenLayers.includes(name))
    .flatMap(({ roles }) => roles);
  return marks.filter((mark) => !hiddenRoles.includes(mark.role) && !waitsForNumbers(app, mark));
}

/**
 * Gives one point's badges a mark of their own. The browser repaints the whole of a path that
 * changes, and the other badges may lie all over the board.
 * @param {Shape[]} shapes
 * @param {number} dragged
 */
function withBadgesApart(shapes, dragged) {
  return shapes.flatMap((mark) => {
    if (mark.kind !== "badges") return [mark];
    const own = mark.index.filter((index) => index === dragged);
    const others = mark.index.filter((index) => index !== dragged);
    return /** @type {Shape[]} */ ([others, own].map((index) => ({ ...mark, index })));
  });
}

/**
 * @param {App} app
 * @param {{main: boolean, inside: boolean}} options `main` is the board itself, and `inside` puts
 *   the axes' numbers inside the plot
 */
export function plot(app, { main, inside }) {
  const axes = axesLayer(inside);
  const field = fieldLayer();
  const labels = labelLayer();
  const lights = svg("g", { class: "lights" });
  const paths = svg("g");
  const glow = svg("path", { class: "glow" });
  const surface = svg("svg", { class: "marks", "aria-hidden": true }, paths, glow, labels.element);
  const backdrop = html("div", { class: "clip backdrop" }, field.element);
  const clip = html("div", { class: "clip" }, svg("svg", {}, lights), surface);
  const element = html("div", { class: "plot" }, backdrop, axes.element, clip, axes.overlay);

  const motion = motionOf(app);
  const newStep = motion.watch();
  const [newAxes, newMarks, newPoints] = [watcher(), watcher(), watcher()];
  const [newLight, newGlow] = [watcher(), watcher()];
  /** @type {WeakMap<Element, ReturnType<typeof watcher>>} */
  const pathWatchers = new WeakMap();
  let layers = byLayer([]);
  /** @type {Drawn[]} */
  let drawn = [];
  /** @type {Box[]} */
  let axisTexts = [];

  const colourOf = (/** @type {string} */ role) => app.palette[app.setup.looks[role].colour];
  /** @type {(mark: Shape, viewport: Viewport, only?: number) => string} */
  const pathData = (mark, viewport, only) =>
    pathOf(mark, app.setup.looks[mark.role], viewport, app.scene.data.points, only);

  /**
   * @param {Viewport} viewport
   * @returns {Drawn[]}
   */
  function drawField(viewport) {
    const [mark] = layers.fields;
    if (!mark) {
      field.hide();
      return [];
    }
    field.draw(mark, app.setup.looks[mark.role], viewport, app.palette);
    return [{ element: field.element, role: mark.role }];
  }

  /**
   * @param {Viewport} viewport
   * @returns {Drawn[]}
   */
  function drawShapes(viewport) {
    return fill(paths, layers.shapes.length, () => svg("path")).map((path, k) => {
      const mark = layers.shapes[k];
      const changed = pathWatchers.get(path) ?? watcher();
      pathWatchers.set(path, changed);
      // Badges sit on the scene's points, and so follow a drag between frames.
      if (changed(mark, viewport, app.palette, mark.kind === "badges" && app.scene.data.points)) {
        const look = app.setup.looks[mark.role];
        // A thick mark on each of thousands of points would bury them.
        const isCrowd = main && (indexOf(mark)?.length ?? 0) > MOST_AT_FULL_SIZE;
        const width = isCrowd ? look.width / 5 : look.width;
        const d = pathData(mark, viewport);
        set(path, { "data-role": mark.role, ...paint({ ...look, width }, app.palette), d });
      }
      return { element: path, role: mark.role };
    });
  }

  /**
   * @param {Viewport} viewport
   * @param {number} size of the type
   */
  function drawLabels(viewport, size) {
    const { looks } = app.setup;
    const { data, handles } = app.scene;
    const obstacles = new Obstacles(viewport);
    if (layers.labels.length > 0) {
      for (const box of axisTexts) obstacles.addText(box);
      for (const mark of layers.shapes) obstacles.addShape(mark, looks[mark.role], data.points);
      if (main && app.showsPoints) obstacles.addDots(data.points, POINT_CLEARANCE);
      const handlePlaces = layers.handles.map(({ name }) => handles[name]);
      obstacles.addDots(handlePlaces, HANDLE_RADIUS);
    }
    return labels.draw(layers.labels, { size, colourOf, obstacles });
  }

  /** A lit shape gets a wide, soft outline in its own colour. @param {Viewport} viewport */
  function drawLights(viewport) {
    for (const { element, role } of drawn) set(element, { "data-light": lightOf(app, role) });
    const lit = layers.shapes.filter(({ role }) => lightOf(app, role) === "lit");
    fill(lights, lit.length, () => svg("path")).forEach((path, k) => {
      set(path, { d: pathData(lit[k], viewport), stroke: colourOf(lit[k].role) });
    });
  }

  /** The rows of each mark that belong to the highlighted point. @param {Viewport} viewport */
  function drawGlow(viewport) {
    const { highlighted, aligned } = app;
    let d = "";
    if (highlighted !== null && aligned) {
      for (const mark of layers.shapes)
        if (indexOf(mark) && mark.kind !== "badges") d += pathData(mark, viewport, highlighted);
    }
    set(glow, { d });
  }

  /**
   * @param {Mark[]} marks
   * @param {Viewport} viewport
   * @param {Axis} x
   * @param {Axis} y
   * @param {boolean} [pointsGlide] the board's points have just set off for new places
   */
  function draw(marks, viewport, x, y, pointsGlide = false) {
    const { aligned, palette, scene } = app;
    const sizes = typeSizes(main || element.closest(".large") !== null);
    const beginsStep = newStep();
    const rolesBefore = drawn.map(({ role }) => role);
    if (beginsStep) labels.forgetPlaces();

    const axesChanged = newAxes(viewport, JSON.stringify([x, y]), sizes.tick);
    if (axesChanged) {
      element.style.fontSize = `${sizes.tick}px`; // a chart's margins are measured in it
      axisTexts = axes.draw(viewport, x, y, sizes);
    }
    const heldBack = main && String([...scene.hidden, ...app.concealed]);
    const dragged = main && app.sync.draft ? app.selected : null;
    const marksChanged = newMarks(marks, palette, aligned, heldBack, dragged);
    const boardPoints = main ? scene.data.points : null;
    const pointsChanged = newPoints(boardPoints);
    if (marksChanged) {
      const shown = main ? revealed(app, marks) : marks;
      // Badges name points by their numbers, which may have changed since the frame was made.
      layers = byLayer(aligned ? shown : shown.filter(({ kind }) => kind !== "badges"));
      if (typeof dragged === "number") layers.shapes = withBadgesApart(layers.shapes, dragged);
    }
    if (axesChanged || marksChanged || beginsStep) {
      const labelled = drawLabels(viewport, sizes.label);
      drawn = [...drawField(viewport), ...drawShapes(viewport), ...labelled];
    } else if (pointsChanged) {
      drawShapes(viewport); // for the badges; the labels wait for the next frame
    }
    if (newLight(drawn, boardPoints, String(app.litRoles))) drawLights(viewport);
    if (newGlow(layers, viewport, app.highlighted)) drawGlow(viewport);

    if (!beginsStep || !motion.isAllowed) return;
    // Marks belong to the points' new places, so all of them wait until the points are there.
    if (pointsGlide) {
      for (const layer of [backdrop, clip]) motion.fadeIn(layer, { afterGlide: true });
    } else {
      for (const { element, role } of drawn)
        if (!rolesBefore.includes(role)) motion.fadeIn(element, { afterGlide: false });
    }
  }

  return { element, draw };
}
