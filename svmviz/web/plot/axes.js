// Grid lines, tick numbers and axis titles.
/** @import { Axis } from "../types.js" */
/** @import { Viewport } from "./viewport.js" */
import { fill, set, setText, svg } from "../dom.js";
import { format } from "../numbers.js";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/**
 * @param {number} value
 * @param {boolean} log
 * @param {number} digits
 */
function tickText(value, log, digits) {
  const power = Math.round(Math.log10(value));
  if (!log || Math.abs(power) < 3) return format(value, digits);
  return `10${String(power)
    .replace("-", "⁻")
    .replace(/\d/g, (digit) => RAISED[Number(digit)])}`;
}

/** @param {boolean} inside numbers go inside the plot, which then fills its whole box */
export function axesLayer(inside) {
  const [grid, zero, texts] = [
    svg("path", { class: "grid" }),
    svg("path", { class: "zero" }),
    svg("g"),
  ];
  const element = svg("svg", { class: "axes", "aria-hidden": true }, grid, zero, texts);

  /**
   * @param {Viewport} viewport
   * @param {Axis} x
   * @param {Axis} y
   */
  function draw(viewport, x, y) {
    const { width, height } = viewport;
    const column = (/** @type {number} */ value) => Math.round(viewport.x.toPixel(value)) + 0.5;
    const row = (/** @type {number} */ value) =>
      Math.round(height - viewport.y.toPixel(value)) - 0.5;
    const across = x.ticks === "none" ? [] : viewport.x.ticks(32, x.ticks === "whole");
    const up =
      y.ticks === "none"
        ? []
        : viewport.y.ticks(inside ? 32 : Math.max(20, height / 8), y.ticks === "whole");
    /** @type {(xs: number[], ys: number[]) => string} */
    const lines = (xs, ys) =>
      [
        ...xs.map((v) => `M${column(v)} 0V${height}`),
        ...ys.map((v) => `M0 ${row(v)}H${width}`),
      ].join("");
    set(grid, { d: lines(across, up) });
    set(zero, {
      d: lines(
        across.filter((v) => v === 0),
        up.filter((v) => v === 0),
      ),
    });

    const digits = inside ? 15 : 4;
    const widest = Math.max(...across.map((v) => tickText(v, x.log, digits).length), 0);
    const numbered = across.length
      ? viewport.x.ticks(Math.max(32, 8 * widest + 8), x.ticks === "whole")
      : [];
    /** @type {[string, number, number, string, string?][]} text, x, y, anchor and class */
    const items = [];
    for (const value of numbered) {
      if (inside && (column(value) < 30 || column(value) > width - 14)) continue;
      items.push([
        tickText(value, x.log, digits),
        column(value),
        height + (inside ? -5 : 13),
        "middle",
      ]);
    }
    for (const value of up) {
      if (inside && (row(value) < (y.title ? 32 : 8) || row(value) > height - 20)) continue;
      items.push([
        tickText(value, y.log, digits),
        inside ? 4 : -4,
        row(value) + 4,
        inside ? "start" : "end",
      ]);
    }
    items.push([x.title, width - (inside ? 8 : 0), height + (inside ? -22 : 26), "end", "title"]);
    items.push([y.title, 6, 16, "start", "title"]);
    fill(texts, items.length, () => svg("text")).forEach((text, k) => {
      const [content, left, top, anchor, kind = null] = items[k];
      setText(text, content);
      set(text, { x: left, y: top, "text-anchor": anchor, class: kind });
    });
  }

  return { element, draw };
}
