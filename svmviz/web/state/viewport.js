// From a panel's own coordinates to pixels and back, and where its ticks fall.
/** @import { Bounds, Panel, Point } from "../types.js" */
import { rounded, toMultiple } from "../numbers.js";

/** The least distance between the lines of the board's grid, in pixels. */
export const GRID_SPACING = 40;
const MOST_TICKS = 200;

/** The first of 1, 2, 5, 10, 20… (or of their tenths) to reach `least`. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return rounded(power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10), 1);
}

class Scale {
  /**
   * @param {number} low
   * @param {number} high
   * @param {number} pixels
   * @param {boolean} log
   */
  constructor(low, high, pixels, log) {
    this.log = log;
    this.pixels = pixels;
    this.low = log ? Math.log10(low) : low;
    this.perPixel = ((log ? Math.log10(high) : high) - this.low) / pixels;
  }

  /** @param {number} perPixel */
  widenTo(perPixel) {
    this.low -= ((perPixel - this.perPixel) * this.pixels) / 2;
    this.perPixel = perPixel;
  }

  /** @param {number} value */
  toPixel(value) {
    return ((this.log ? Math.log10(value) : value) - this.low) / this.perPixel;
  }

  /** @param {number} pixel */
  fromPixel(pixel) {
    const value = this.low + pixel * this.perPixel;
    return this.log ? 10 ** value : value;
  }

  /** The distance between grid lines, which is also what snapping snaps to. */
  get gridStep() {
    return roundStep(GRID_SPACING * this.perPixel);
  }

  /** The coarsest power of ten that is no more than a pixel. */
  get fineStep() {
    return rounded(10 ** Math.floor(Math.log10(this.perPixel)), 1);
  }

  /**
   * @param {number} spacing the least distance between two, in pixels
   * @param {boolean} whole
   */
  ticks(spacing, whole = false) {
    const leastStep = whole || this.log ? 1 : 0;
    const step = Math.max(roundStep(spacing * this.perPixel), leastStep);
    const first = Math.ceil(this.low / step);
    const count = Math.floor((this.low + this.pixels * this.perPixel) / step) - first + 1;
    if (count >= MOST_TICKS) return []; // rounding has swamped a very narrow window
    const ticks = Array.from({ length: count }, (_, k) => toMultiple((first + k) * step, step));
    if (!this.log) return ticks;
    if (count < 2 && step === 1) return this.#ticksWithinPowers();
    return ticks.map((power) => Number(`1e${power}`));
  }

  /** One power of ten gives no scale, so a short logarithmic axis is marked at 1, 2 and 5. */
  #ticksWithinPowers() {
    const powers = [0, 1].map((k) => Math.floor(this.low) + k);
    const values = powers.flatMap((power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`)));
    return values.filter((value) => this.toPixel(value) >= 0 && this.toPixel(value) <= this.pixels);
  }
}

export class Viewport {
  #window;
  #options;

  /**
   * @param {Bounds} window
   * @param {number} width
   * @param {number} height
   * @param {{equal?: boolean, logX?: boolean, logY?: boolean}} options
   */
  constructor(window, width, height, options) {
    const [left, right, bottom, top] = window;
    const { equal, logX = false, logY = false } = options;
    this.#window = window;
    this.#options = options;
    this.width = width;
    this.height = height;
    this.x = new Scale(left, right, width, logX);
    this.y = new Scale(bottom, top, height, logY);
    if (equal) {
      const perPixel = Math.max(this.x.perPixel, this.y.perPixel);
      this.x.widenTo(perPixel);
      this.y.widenTo(perPixel);
    }
    const [low, high] = [this.fromPixel([0, height]), this.fromPixel([width, 0])];
    /** @type {Bounds} */
    this.visible = [low[0], high[0], low[1], high[1]];
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toPixel(point) {
    return [this.x.toPixel(point[0]), this.height - this.y.toPixel(point[1])];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  fromPixel(pixel) {
    return [this.x.fromPixel(pixel[0]), this.y.fromPixel(this.height - pixel[1])];
  }

  /**
   * The short decimal nearest to a place, or the nearest grid crossing.
   * @param {Point} point
   * @param {boolean} snap
   * @returns {Point}
   */
  tidy(point, snap) {
    const step = snap ? "gridStep" : "fineStep";
    return [toMultiple(point[0], this.x[step]), toMultiple(point[1], this.y[step])];
  }

  /** The same window, in a box of another size. @param {{width: number, height: number}} size */
  resized({ width, height }) {
    return new Viewport(this.#window, width, height, this.#options);
  }

  /** @param {Viewport} other */
  sameAs(other) {
    const sized = this.width === other.width && this.height === other.height;
    return sized && this.visible.every((edge, k) => edge === other.visible[k]);
  }
}

/**
 * @param {Panel} panel
 * @param {{width: number, height: number}} size in pixels
 */
export function viewportOf({ window, equal, x, y }, { width, height }) {
  return new Viewport(window, width, height, { equal, logX: x.log, logY: y.log });
}

/**
 * The smallest window around the points, with room to spare.
 * @param {Point[]} points at least one
 * @returns {Bounds}
 */
export function boundsOf(points) {
  const [across, up] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const [width, height] = [across[1] - across[0], up[1] - up[0]];
  // Points in a row, or all on one spot, still need a window with two sides.
  const fallback = Math.max(width, height) || 10;
  const [dx, dy] = [0.15 * (width || fallback), 0.15 * (height || fallback)];
  return [across[0] - dx, across[1] + dx, up[0] - dy, up[1] + dy];
}
