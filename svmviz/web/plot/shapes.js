// SVG path data and attributes for marks.
/** @import { Look, Mark, Point } from "../types.js" */
/** @import { Viewport } from "./viewport.js" */

const short = (/** @type {number} */ value) => Math.round(value * 10) / 10;
const pair = (/** @type {Point} */ [x, y]) => `${short(x)} ${short(y)}`;

/** How much to shrink the marks of points, as there are more of them. @param {number} count */
export const markerScale = (count) =>
  count > 2000 ? 0.3 : count > 500 ? 0.5 : count > 100 ? 0.75 : 1;

/**
 * @param {Look["shape"]} shape
 * @param {number} r
 * @param {Point} at in pixels
 */
export function symbol(shape, r, [x, y] = [0, 0]) {
  if (shape === "circle")
    return `M${pair([x - r, y])}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
  if (shape === "square") {
    const side = short(1.8 * r);
    return `M${pair([x - side / 2, y - side / 2])}h${side}v${side}h${-side}z`;
  }
  if (shape === "diamond") {
    const d = short(1.15 * r);
    return `M${pair([x, y - d])}l${d} ${d}l${-d} ${d}l${-d} ${-d}z`;
  }
  const shift = shape === "tag" ? 3.2 * r : 0; // a tag is a cross on the point's shoulder
  return `M${pair([x + shift - r, y - shift - r])}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} arrow
 */
export function segment(from, to, arrow) {
  const line = `M${pair(from)}L${pair(to)}`;
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (!arrow || !length) return line;
  const [dx, dy] = [0, 1].map((k) => ((to[k] - from[k]) / length) * Math.min(11, length / 2));
  const barb = (/** @type {number} */ side) =>
    pair([to[0] - dx + side * dy, to[1] - dy - side * dx]);
  return `${line}M${barb(0.45)}L${pair(to)}L${barb(-0.45)}`;
}

/**
 * @param {Mark} mark
 * @param {Look} look
 * @param {Viewport} viewport
 * @param {Point[]} points the scene's
 * @param {number} [only] draw just the rows that belong to this point
 */
export function pathOf(mark, look, viewport, points, only) {
  const place = (/** @type {Point} */ point) => viewport.toPixel(point);
  /** @type {<Row>(rows: Row[], draw: (row: Row, k: number) => string) => string} */
  const join = (rows, draw) =>
    rows
      .map((row, k) => (only === undefined || mark.index?.[k] === only ? draw(row, k) : ""))
      .join("");
  switch (mark.kind) {
    case "polygons":
    case "curves": {
      const end = mark.kind === "polygons" ? "z" : "";
      return join(mark.parts, (part) =>
        part.length ? `M${part.map((p) => pair(place(p))).join("L")}${end}` : "",
      );
    }
    case "segments":
      return join(mark.start, (start, k) => segment(place(start), place(mark.end[k]), look.arrow));
    case "dots":
      return join(mark.at, (at) => symbol(look.shape, look.radius, place(at)));
    case "badges": {
      const radius = short(look.radius * markerScale(points.length));
      return join(mark.index, (index) => symbol(look.shape, radius, place(points[index])));
    }
    case "bars": {
      const width = short(Math.min(Math.max(0.72 / viewport.x.perPixel, 1), 40));
      const floor = short(viewport.y.log ? viewport.height : place([0, 0])[1]);
      return join(mark.at, (at) => {
        const [x, y] = place(at);
        return `M${pair([x - width / 2, y])}h${width}V${floor}h${-width}z`;
      });
    }
    default:
      return "";
  }
}

/**
 * @param {Look} look
 * @param {Record<string, string>} palette
 */
export function paint(look, palette) {
  const colour = palette[look.colour];
  return {
    fill: look.fill ? colour : "none",
    "fill-opacity": look.fill,
    stroke: look.width ? colour : "none",
    "stroke-width": look.width,
    "stroke-opacity": look.opacity,
    "stroke-dasharray": look.dash || null,
  };
}
