// The linked panels beside the board.
/** @import { App } from "../app.js" */
/** @import { Axis, Column, Later, Panel, Part, Point, Table } from "../types.js" */
import { html, pixelIn, placeOnScreen, set, setText, watcher } from "../dom.js";
import { listenToPanelDrags } from "../input/panel-drags.js";
import { plot } from "../plot/plot.js";
import { Viewport } from "../plot/viewport.js";
import { table } from "./table.js";

/**
 * The scene's point whose dot or bar lies under a pixel.
 * @param {Panel} panel
 * @param {Viewport} viewport
 * @param {Point} pixel
 */
function pointAt(panel, viewport, pixel) {
  let [nearest, least] = [/** @type {number | null} */ (null), 12];
  for (const mark of panel.marks) {
    if (!("at" in mark) || mark.kind === "label" || mark.kind === "pick" || !mark.index) continue;
    for (const [k, at] of mark.at.entries()) {
      const [x, y] = viewport.toPixel(at);
      const apart = Math.hypot(x - pixel[0], mark.kind === "bars" ? 0 : y - pixel[1]);
      if (apart < least) [nearest, least] = [mark.index[k], apart];
    }
  }
  return nearest;
}

/**
 * @param {Panel} panel
 * @param {{width: number, height: number}} size in pixels
 */
export function viewportOf({ window, equal, x, y }, { width, height }) {
  return new Viewport(window, width, height, { equal, logX: x.log, logY: y.log });
}

/**
 * Whether two charts have the same quantity and range across, so that one axis can serve both.
 * @param {Panel} chart
 * @param {Panel | Table | Later | undefined} other
 */
function haveOneAxis(chart, other) {
  if (!other || !("marks" in other) || !chart.x.title) return false;
  const across = (/** @type {Panel} */ { x, window }) => JSON.stringify([x, window.slice(0, 2)]);
  return across(chart) === across(other);
}

/** @param {App} app */
function sidePanel(app) {
  const surface = plot(app, { main: false, inside: false });
  const [title, note] = [html("figcaption"), html("p", { class: "hint" })];
  const element = html("figure", {}, title, surface.element, note);
  const changed = watcher();
  let size = { width: 0, height: 0 };
  /** @type {{panel: Panel, viewport: Viewport} | null} */
  let shown = null;
  /** @type {Panel | null} */
  let latest = null;
  let isAboveNext = false;
  let borrowsAxis = false;

  new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    const next = /** @type {HTMLElement | null} */ (element.nextElementSibling);
    isAboveNext = next?.offsetLeft === element.offsetLeft;
    app.redraw();
  }).observe(surface.element);
  listenToPanelDrags(app, surface.element, () => shown);
  surface.element.onpointermove = surface.element.onpointerdown = (event) => {
    if (shown && app.aligned)
      app.hover(
        pointAt(shown.panel, shown.viewport, pixelIn(event, placeOnScreen(surface.element))),
      );
  };
  surface.element.onpointerleave = () => app.hover(null);

  /**
   * @param {Panel | Table | Later} next
   * @param {Panel | Table | Later} [following] the panel after this one
   */
  function draw(next, following) {
    if ("columns" in next) return;
    const waiting = "later" in next;
    if (!waiting) latest = next;
    setText(title, next.title);
    set(element, { "data-panel": next.name, "data-waiting": waiting });
    if (!latest) return;
    const { y, equal, marks } = latest;
    if (!waiting) borrowsAxis = isAboveNext && haveOneAxis(latest, following);
    /** @type {Axis} */
    const x = borrowsAxis ? { ...latest.x, title: "", ticks: "none" } : latest.x;
    setText(note, latest.note);
    set(element, { "data-equal": equal });
    const turns = latest.drags.some((drag) => drag.per_pixel);
    set(surface.element, {
      "data-drags": latest.drags.length ? (turns ? "turn" : "cursor") : null,
      tabindex: turns ? 0 : null,
      role: turns ? "application" : null,
      "aria-label": turns ? `${next.title}. The arrow keys turn it.` : null,
      "data-left": y.ticks !== "none",
      "data-below": x.title ? 2 : x.ticks === "none" ? 0 : 1,
    });
    if (!size.width || !size.height) return;
    if (changed(latest, size) || !shown) {
      const viewport = viewportOf(latest, size);
      shown = {
        panel: latest,
        viewport: shown?.viewport.sameAs(viewport) ? shown.viewport : viewport,
      };
    }
    surface.draw(marks, shown.viewport, x, y);
  }

  return { element, draw };
}

/** @param {App} app */
function sideTable(app) {
  /** @type {Column[]} */
  let columns = [];
  const rows = table(app, () => columns, false);

  /** @param {Panel | Table | Later} next */
  function draw(next) {
    if ("columns" in next) columns = next.columns;
    set(rows.element, { "data-panel": next.name });
    rows.draw();
  }

  return { element: rows.element, draw };
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function panels(app) {
  const element = html("div", { class: "panels" });
  /** @type {Map<string, {element: HTMLElement, draw: (next: Panel | Table | Later, following?: Panel | Table | Later) => void}>} */
  const known = new Map();
  const newNames = watcher();

  function draw() {
    const wanted = app.sync.frame?.panels ?? [];
    const figures = wanted.map(
      (panel) => known.get(panel.name) ?? ("columns" in panel ? sideTable : sidePanel)(app),
    );
    for (const [k, panel] of wanted.entries()) {
      known.set(panel.name, figures[k]);
      figures[k].draw(panel, wanted[k + 1]);
    }
    if (newNames(...figures)) element.replaceChildren(...figures.map((figure) => figure.element));
  }

  return { element, draw };
}
