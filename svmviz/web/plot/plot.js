// One drawing surface: axes, a field, marks and labels. The board and the side panels share it.
/** @import { App } from "../app.js" */
/** @import { Axis, Mark } from "../types.js" */
/** @import { Viewport } from "./viewport.js" */
import { waitsForNumbers } from "../course/reveal.js";
import { fill, html, set, svg, watcher } from "../dom.js";
import { mode } from "../state/mode.js";
import { axesLayer } from "./axes.js";
import { fieldLayer } from "./field.js";
import { labelLayer } from "./labels.js";
import { paint, pathOf } from "./shapes.js";

const AVOIDED_POINTS = 300;
const CROWD = 300;

/**
 * @param {App} app
 * @param {{main: boolean, inside: boolean}} options `main` is the board itself
 */
export function plot(app, { main, inside }) {
  const [axes, field, labels] = [
    axesLayer(inside),
    fieldLayer(),
    labelLayer((main ? 17 : 14) * (mode.presenting ? 1.3 : 1), main ? [26, 18] : [2, 2]),
  ];
  const [paths, glow] = [svg("g"), svg("path", { class: "glow" })];
  const surface = svg("svg", { class: "marks", "aria-hidden": true }, paths, glow, labels.element);
  const element = html(
    "div",
    { class: "plot" },
    axes.element,
    html("div", { class: "clip" }, field.element, surface),
  );
  const [newAxes, newMarks, newGlow] = [watcher(), watcher(), watcher()];

  /**
   * @param {Mark[]} all
   * @param {Viewport} viewport
   * @param {Axis} x
   * @param {Axis} y
   */
  function draw(all, viewport, x, y) {
    const { looks, layers } = app.setup;
    const { points } = app.scene.data;
    const { palette, aligned, highlighted } = app;
    const hidden = [...app.scene.hidden, ...app.concealed];
    const off = layers
      .filter(({ name }) => main && hidden.includes(name))
      .flatMap(({ roles }) => roles);
    const marks = all.filter(
      (mark) =>
        !off.includes(mark.role) &&
        (aligned || mark.kind !== "badges") &&
        !(main && waitsForNumbers(app, mark)),
    );
    if (newAxes(viewport, JSON.stringify([x, y]))) axes.draw(viewport, x, y);

    if (newMarks(all, viewport, palette, String(hidden), main && points)) {
      const shaded = marks.find((mark) => mark.kind === "field");
      field.draw(shaded, shaded ? looks[shaded.role].fill : 0, viewport, palette);
      const drawn = marks.filter(
        ({ kind }) => !["field", "label", "handle", "pick"].includes(kind),
      );
      fill(paths, drawn.length, () => svg("path")).forEach((path, k) => {
        const look = looks[drawn[k].role];
        const d = pathOf(drawn[k], look, viewport, points);
        set(path, { "data-role": drawn[k].role, ...paint(look, palette), d });
        // One mark for each of thousands of points would bury them.
        if (main && (drawn[k].index?.length ?? 0) > CROWD)
          set(path, { "stroke-width": look.width / 5 });
      });
      const avoided = main && app.showsPoints && points.length <= AVOIDED_POINTS ? points : [];
      const texts = marks.filter((mark) => mark.kind === "label");
      labels.draw(texts, (role) => palette[looks[role].colour], viewport, avoided);
    }

    if (newGlow(all, viewport, highlighted, String(hidden))) {
      const own =
        highlighted === null || !aligned
          ? []
          : marks.filter((mark) => mark.index && mark.kind !== "badges");
      const rows = own.map((mark) =>
        pathOf(mark, looks[mark.role], viewport, points, highlighted ?? -1),
      );
      set(glow, { d: rows.join("") });
    }
  }

  return { element, draw };
}
