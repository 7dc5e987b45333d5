// One drawing surface: axes, a field, marks and labels. The board and the charts share it.
/** @import { Styling } from "../state/styling.js" */
/** @import { Shape } from "./kinds.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Box } from "./obstacles.js" */
/** @import { Figure } from "./types.js" */
import { fill, html, set, svg, watcher } from "../dom.js";
import { axesLayer } from "./axes.js";
import { fieldLayer } from "./field.js";
import { HANDLE_RADIUS } from "./handles.js";
import { byLayer, indexOf } from "./kinds.js";
import { labelLayer } from "./labels.js";
import { Obstacles } from "./obstacles.js";
import { MOST_AT_FULL_SIZE, paint, pathOf } from "./shapes.js";
import { typeSizes } from "./type.js";

/** In pixels from its centre. A label any nearer to a point would seem to name it. */
const POINT_CLEARANCE = 10;

/** @typedef {{element: Element, role: string}} Drawn */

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
 * @param {Styling} styling
 * @param {{isBoard?: boolean, motion?: Motion}} options with no motion, it is a still
 */
export function plot(styling, { isBoard = false, motion } = {}) {
  const { looks } = styling;
  const axes = axesLayer(isBoard);
  const field = fieldLayer();
  const labels = labelLayer();
  const lights = svg("g", { class: "lights" });
  const paths = svg("g");
  const glow = svg("path", { class: "glow" });
  const surface = svg("svg", { class: "marks", "aria-hidden": true }, paths, glow, labels.element);
  const backdrop = html("div", { class: "clip backdrop" }, field.element);
  const clip = html("div", { class: "clip" }, svg("svg", {}, lights), surface);
  const element = html("div", { class: "plot" }, backdrop, axes.element, clip, axes.overlay);

  const newStep = motion?.watch();
  const [newAxes, newMarks, newPoints] = [watcher(), watcher(), watcher()];
  const [newLight, newGlow] = [watcher(), watcher()];
  /** @type {WeakMap<Element, ReturnType<typeof watcher>>} */
  const pathWatchers = new WeakMap();
  let layers = byLayer([]);
  /** @type {Drawn[]} */
  let drawn = [];
  /** @type {Box[]} */
  let axisTexts = [];
  /** @type {Figure | null} */
  let lastFigure = null;

  const colourOf = (/** @type {string} */ role) => styling.colourOf(role);
  /** @type {(mark: Shape, figure: Figure, only?: number) => string} */
  const pathData = (mark, { viewport, points }, only) =>
    pathOf(mark, looks[mark.role], viewport, points, only);

  /**
   * @param {Figure} figure
   * @returns {Drawn[]}
   */
  function drawField({ viewport }) {
    const [mark] = layers.fields;
    if (!mark) {
      field.hide();
      return [];
    }
    field.draw(mark, looks[mark.role], viewport, styling.palette);
    return [{ element: field.element, role: mark.role }];
  }

  /**
   * @param {Figure} figure
   * @returns {Drawn[]}
   */
  function drawShapes(figure) {
    return fill(paths, layers.shapes.length, () => svg("path")).map((path, k) => {
      const mark = layers.shapes[k];
      const changed = pathWatchers.get(path) ?? watcher();
      pathWatchers.set(path, changed);
      // Badges sit on the scene's points, and so follow a drag between frames.
      if (
        changed(mark, figure.viewport, styling.palette, mark.kind === "badges" && figure.points)
      ) {
        const look = looks[mark.role];
        // A thick mark on each of thousands of points would bury them.
        const isCrowd = isBoard && (indexOf(mark)?.length ?? 0) > MOST_AT_FULL_SIZE;
        const width = isCrowd ? look.width / 5 : look.width;
        const d = pathData(mark, figure);
        set(path, { "data-role": mark.role, ...paint({ ...look, width }, styling.palette), d });
      }
      return { element: path, role: mark.role };
    });
  }

  /**
   * @param {Figure} figure
   * @param {number} size of the type
   */
  function drawLabels({ viewport, points, board }, size) {
    const obstacles = new Obstacles(viewport);
    if (layers.labels.length > 0) {
      for (const box of axisTexts) obstacles.addText(box);
      if (board?.note) obstacles.addCornerNote(board.note, size);
      for (const mark of layers.shapes) obstacles.addShape(mark, looks[mark.role], points);
      if (board?.showsPoints) obstacles.addDots(points, POINT_CLEARANCE);
      const handlePlaces = board ? layers.handles.map(({ name }) => board.handles[name]) : [];
      obstacles.addDots(handlePlaces, HANDLE_RADIUS);
    }
    return labels.draw(layers.labels, { size, colourOf, obstacles });
  }

  /** A lit shape gets a wide, soft outline in its own colour. @param {Figure} figure */
  function drawLights(figure) {
    for (const { element, role } of drawn) set(element, { "data-light": styling.lightOf(role) });
    const lit = layers.shapes.filter(({ role }) => styling.lightOf(role) === "lit");
    fill(lights, lit.length, () => svg("path")).forEach((path, k) => {
      set(path, { d: pathData(lit[k], figure), stroke: colourOf(lit[k].role) });
    });
  }

  /** The rows of each mark that belong to the highlighted point. @param {Figure} figure */
  function drawGlow(figure) {
    const { highlighted, aligned } = figure;
    let d = "";
    if (highlighted !== null && aligned) {
      for (const mark of layers.shapes)
        if (indexOf(mark) && mark.kind !== "badges") d += pathData(mark, figure, highlighted);
    }
    set(glow, { d });
  }

  /**
   * The grid goes with the points to a new window, unless that has other units.
   * @param {Motion} motion
   * @param {Figure} before
   * @param {Figure} now
   */
  function moveAxes(motion, before, now) {
    const from = before.viewport.resized(now.viewport);
    if (from.sameAs(now.viewport)) return;
    const hasSameAxes = JSON.stringify([before.x, before.y]) === JSON.stringify([now.x, now.y]);
    for (const part of axes.element.children) {
      const isLines = part instanceof SVGPathElement;
      if (isLines && hasSameAxes) motion.glideWindow(part, from, now.viewport);
      else motion.fadeIn(part, { afterGlide: true });
    }
  }

  /** @param {Figure} figure */
  function draw(figure) {
    const { marks, viewport, x, y, aligned, board } = figure;
    const isLarge = isBoard || element.closest(".large") !== null;
    const sizes = typeSizes(isLarge, viewport.width, styling.typeScale);
    const beginsStep = newStep?.();
    const rolesBefore = drawn.map(({ role }) => role);
    if (beginsStep) labels.forgetPlaces();

    const axesChanged = newAxes(viewport, JSON.stringify([x, y]), sizes.tick);
    if (axesChanged) {
      element.style.fontSize = `${sizes.tick}px`; // a chart's margins are measured in it
      axisTexts = axes.draw(viewport, x, y, sizes);
    }
    const dragged = board?.dragged ?? null;
    const marksChanged = newMarks(marks, styling.palette, aligned, dragged);
    const boardPoints = board ? figure.points : null;
    const pointsChanged = newPoints(boardPoints);
    if (marksChanged) {
      // Badges name points by their numbers, which may have changed since the frame was made.
      layers = byLayer(aligned ? marks : marks.filter(({ kind }) => kind !== "badges"));
      if (dragged !== null) layers.shapes = withBadgesApart(layers.shapes, dragged);
    }
    if (axesChanged || marksChanged || beginsStep) {
      const labelled = drawLabels(figure, sizes.label);
      drawn = [...drawField(figure), ...drawShapes(figure), ...labelled];
    } else if (pointsChanged) {
      drawShapes(figure); // for the badges; the labels wait for the next frame
    }
    if (newLight(drawn, boardPoints, String(styling.litRoles))) drawLights(figure);
    if (newGlow(layers, viewport, figure.highlighted)) drawGlow(figure);

    const before = lastFigure;
    lastFigure = figure;
    if (!beginsStep || !motion?.isAllowed) return;
    if (board?.pointsGlide && before) moveAxes(motion, before, figure);
    // Marks belong to the points' new places, so all of them wait until the points are there.
    if (board?.pointsGlide) {
      for (const layer of [backdrop, clip]) motion.fadeIn(layer, { afterGlide: true });
    } else {
      for (const { element, role } of drawn)
        if (!rolesBefore.includes(role)) motion.fadeIn(element, { afterGlide: false });
    }
  }

  return { element, draw };
}
