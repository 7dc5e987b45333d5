// Labels, set beside their objects and clear of one another.
/** @import { Label, Point } from "../types.js" */
/** @import { Viewport } from "./viewport.js" */
import { fill, set, svg } from "../dom.js";
import { clamp } from "../numbers.js";

/** Turns from the label's own direction, and gaps in pixels, from best to worst. */
const BESIDE = [7, 18].flatMap((gap) => [0, 0.7, -0.7, 1.3, -1.3].map((turn) => [turn, gap]));
const AROUND = [[0, -1], ...[0, 1, 2, 3, 4, 5].map((turn) => [turn, 8])];

/** @typedef {{at: Point, half: Point}} Box */

/**
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other) {
  return [0, 1].every((k) => Math.abs(one.at[k] - other.at[k]) < one.half[k] + other.half[k]);
}

/**
 * @param {SVGTextElement} element
 * @param {string} text an underscore lowers the next character, or a group in braces
 */
function write(element, text) {
  if (element.dataset.text === text) return;
  element.dataset.text = text;
  const [first, ...rest] = text.split(/_(\{.*?\}|.)/);
  // A halo here would bite into the letter before.
  const lowered = rest.map((part, k) =>
    k % 2
      ? svg("tspan", { dy: "-0.225em" }, part)
      : svg(
          "tspan",
          { dy: "0.3em", "font-size": "75%", stroke: "none" },
          part.replace(/[{}]/g, ""),
        ),
  );
  element.replaceChildren(first, ...lowered);
}

/**
 * @param {number} size of the type, in pixels
 * @param {Point} inset the room to leave at the edges, for the axes' numbers
 */
export function labelLayer(size, inset) {
  const element = svg("g", { class: "labels", "font-size": size });
  /** @type {Map<string, number[]>} where each label was, so that it stays while it can */
  let kept = new Map();

  /**
   * @param {Label[]} labels
   * @param {(role: string) => string} colourOf
   * @param {Viewport} viewport
   * @param {Point[]} points to keep clear of
   */
  function draw(labels, colourOf, viewport, points) {
    const limits = [viewport.width, viewport.height];
    const visible = labels.filter(({ at }) =>
      viewport.toPixel(at).every((p, k) => p > -2 && p < limits[k] + 2),
    );
    /** @type {Box[]} */
    const dots = points.map((point) => ({ at: viewport.toPixel(point), half: [7, 7] }));
    /** @type {Box[]} */
    const placed = [];
    const before = kept;
    kept = new Map();
    fill(element, visible.length, () => svg("text")).forEach((text, position) => {
      const label = visible[position];
      const anchor = viewport.toPixel(label.at);
      const angle = Math.atan2(
        -label.toward[1] / viewport.y.perPixel,
        label.toward[0] / viewport.x.perPixel,
      );
      /** @type {Point} */
      const half = [0.25 * size * label.text.length + 2, 0.58 * size];
      /** @type {(option: number[]) => Box} */
      const boxAt = ([turn, gap]) => {
        const direction = [Math.cos(angle + turn), Math.sin(angle + turn)];
        const reach = Math.abs(direction[0]) * half[0] + Math.abs(direction[1]) * half[1];
        const [x, y] = [0, 1].map((k) =>
          clamp(
            anchor[k] + (gap < 0 ? 0 : direction[k] * (gap + label.gap + reach)),
            half[k] + inset[k],
            limits[k] - half[k] - inset[k],
          ),
        );
        return { at: [x, y], half };
      };
      const key = `${label.role} ${label.text.replace(/= .*/, "")}`;
      const own = label.toward.some(Boolean) ? BESIDE : AROUND;
      const options = [own.find((option) => option === before.get(key)) ?? own[0], ...own];
      const clearOf = (/** @type {Box[]} */ boxes) =>
        options.find((option) => {
          const box = boxAt(option);
          return !boxes.some((other) => overlap(box, other));
        });
      const option = clearOf([...placed, ...dots]) ?? clearOf(placed) ?? options[0];
      const box = boxAt(option);
      kept.set(key, option);
      placed.push(box);
      write(text, label.text);
      set(text, { transform: `translate(${box.at.map(Math.round)})`, fill: colourOf(label.role) });
    });
  }

  return { element, draw };
}
