// SVG path data and attributes for marks.
/** @import { Viewport } from "../state/viewport.js" */
/** @import { Look, Point } from "../types.js" */
/** @import { Shape } from "./kinds.js" */
import { clamp } from "../numbers.js";
import { indexOf, unknownKind } from "./kinds.js";

/** Past this many points, they and their marks are drawn smaller. */
export const MOST_AT_FULL_SIZE = 300;
const ARROWHEAD_LENGTH = 11;

/** To a tenth of a pixel. @param {number} value */
const short = (value) => Math.round(value * 10) / 10;
/** @param {Point} pixel */
const pair = (pixel) => `${short(pixel[0])} ${short(pixel[1])}`;

/** How much to shrink the marks of points, as there are more of them. @param {number} count */
export function markerScale(count) {
  if (count <= MOST_AT_FULL_SIZE) return 1;
  if (count <= 500) return 0.75;
  return count <= 2000 ? 0.5 : 0.3;
}

/**
 * Path data round the ends of evenly spread spokes, from their hub. The first points up.
 * @param {number[]} lengths
 */
function roundSpokes(lengths) {
  let pen = [0, 0];
  const steps = lengths.map((length, k) => {
    const angle = (2 * Math.PI * k) / lengths.length;
    const from = pen;
    pen = [short(length * Math.sin(angle)), short(-length * Math.cos(angle))];
    return pair([pen[0] - from[0], pen[1] - from[1]]);
  });
  return `m${steps.join("l")}z`;
}

/**
 * Path data for a shape, from a pen that stands at its centre.
 * @param {Look["shape"]} shape
 * @param {number} radius
 * @returns {string}
 */
function outline(shape, radius) {
  const r = short(radius);
  const cross = `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
  switch (shape) {
    case "circle":
      return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
    case "square": {
      const half = short(0.9 * r);
      return `m${-half} ${-half}h${2 * half}v${2 * half}h${-2 * half}z`;
    }
    case "diamond": {
      const tip = short(1.15 * r);
      return `m0 ${-tip}l${tip} ${tip}l${-tip} ${tip}l${-tip} ${-tip}z`;
    }
    case "triangle":
      return roundSpokes(Array(3).fill(1.3 * r));
    case "star":
      return roundSpokes(Array.from({ length: 10 }, (_, k) => (k % 2 ? 0.65 : 1.4) * r));
    case "cross":
      return cross;
    case "tag": // a cross on the point's left shoulder, since its number goes on the right
      return `m${pair([-3.2 * r, -3.2 * r])}${cross}`;
    default:
      throw new TypeError(`Nothing draws the shape "${/** @satisfies {never} */ (shape)}".`);
  }
}

/**
 * @param {Look["shape"]} shape
 * @param {number} radius
 * @param {Point} at in pixels
 */
export function symbol(shape, radius, at = [0, 0]) {
  return `M${pair(at)}${outline(shape, radius)}`;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} arrow
 */
export function segment(from, to, arrow) {
  const line = `M${pair(from)}L${pair(to)}`;
  if (!arrow) return line;
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length === 0) return line;
  const headShare = Math.min(ARROWHEAD_LENGTH / length, 0.5);
  const [dx, dy] = [(to[0] - from[0]) * headShare, (to[1] - from[1]) * headShare];
  const barb = (/** @type {number} */ side) =>
    pair([to[0] - dx + side * dy, to[1] - dy - side * dx]);
  return `${line}M${barb(0.45)}L${pair(to)}L${barb(-0.45)}`;
}

/**
 * The width of a chart's bars and the row that they stand on, in pixels.
 * @param {Viewport} viewport
 */
export function barLayout(viewport) {
  return {
    width: short(clamp(0.72 / viewport.x.perPixel, 1, 40)),
    floor: short(viewport.y.log ? viewport.height : viewport.toPixel([0, 0])[1]),
  };
}

/**
 * @param {Shape} mark
 * @param {Look} look
 * @param {Viewport} viewport
 * @param {Point[]} points the scene's
 * @param {number} [only] draw just the rows that belong to this point
 * @returns {string}
 */
export function pathOf(mark, look, viewport, points, only) {
  const pixel = (/** @type {Point} */ point) => pair(viewport.toPixel(point));
  /** @type {<Row>(rows: Row[], draw: (row: Row, k: number) => string) => string} */
  const join = (rows, draw) => {
    let path = "";
    for (let k = 0; k < rows.length; k++)
      if (only === undefined || indexOf(mark)?.[k] === only) path += draw(rows[k], k);
    return path;
  };
  switch (mark.kind) {
    case "polygons":
    case "curves": {
      const end = mark.kind === "polygons" ? "z" : "";
      return join(mark.parts, (part) => (part.length ? `M${part.map(pixel).join("L")}${end}` : ""));
    }
    case "segments":
      return join(mark.start, (start, k) =>
        segment(viewport.toPixel(start), viewport.toPixel(mark.end[k]), look.arrow),
      );
    case "dots": {
      const shape = outline(look.shape, look.radius);
      return join(mark.at, (at) => `M${pixel(at)}${shape}`);
    }
    case "badges": {
      const shape = outline(look.shape, look.radius * markerScale(points.length));
      return join(mark.index, (index) => `M${pixel(points[index])}${shape}`);
    }
    case "bars": {
      const { width, floor } = barLayout(viewport);
      return join(mark.at, (at) => {
        const [x, y] = viewport.toPixel(at);
        if (short(y) === floor && !look.width && only === undefined) return ""; // nothing to see
        return `M${pair([x - width / 2, y])}h${width}V${floor}h${-width}z`;
      });
    }
    default:
      throw unknownKind(mark);
  }
}

/**
 * @param {Look} look
 * @param {Record<string, string>} palette
 */
export function paint(look, palette) {
  const filling = palette[look.wash ?? look.colour];
  return {
    fill: look.fill ? filling : "none",
    "fill-opacity": look.fill,
    stroke: look.width ? palette[look.colour] : "none",
    "stroke-width": look.width,
    "stroke-opacity": look.opacity,
    "stroke-dasharray": look.dash || null,
  };
}
