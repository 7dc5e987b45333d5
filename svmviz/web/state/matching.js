// Which point of one scene is which point of the next.
/** @import { Data, Point } from "../types.js" */

/** @typedef {Pick<Data, "points" | "labels" | "window">} Placed */

/**
 * A point's place as shares of its window, so that sets in other units can be compared.
 * @type {(data: Placed, index: number) => Point}
 */
function shareOfWindow({ points, window: [left, right, bottom, top] }, index) {
  const [x, y] = points[index];
  return [(x - left) / (right - left), (y - bottom) / (top - bottom)];
}

/**
 * For each point of `after`, its index in `before`, or null if it is new. A point that stays may
 * change its class, but one that moves never does.
 * @param {Placed} before
 * @param {Placed} after
 * @returns {(number | null)[]}
 */
export function matchPoints(before, after) {
  /** @type {(number | null)[]} */
  const sources = after.points.map(() => null);
  const unused = new Set(before.points.keys());
  const unmatched = () => [...sources.keys()].filter((index) => sources[index] === null);

  /** @type {(index: number, source: number) => void} */
  function pair(index, source) {
    if (sources[index] === null && unused.delete(source)) sources[index] = source;
  }

  /** @param {(data: Placed, index: number) => string} keyOf */
  function pairThoseWithOne(keyOf) {
    /** @type {Map<string, number[]>} */
    const waiting = new Map();
    for (const source of unused) {
      const key = keyOf(before, source);
      waiting.set(key, [...(waiting.get(key) ?? []), source]);
    }
    for (const index of unmatched()) {
      const source = waiting.get(keyOf(after, index))?.shift();
      if (source !== undefined) pair(index, source);
    }
  }

  function pairNearestFirst() {
    const candidates = unmatched().flatMap((index) => {
      const [x, y] = shareOfWindow(after, index);
      const ofItsClass = [...unused].filter((old) => before.labels[old] === after.labels[index]);
      return ofItsClass.map((source) => {
        const [oldX, oldY] = shareOfWindow(before, source);
        return { index, source, distance: Math.hypot(x - oldX, y - oldY) };
      });
    });
    candidates.sort((one, other) => one.distance - other.distance);
    for (const { index, source } of candidates) pair(index, source);
  }

  pairThoseWithOne(({ points, labels }, index) => `${points[index]} ${labels[index]}`);
  const hasSameLabels = String(before.labels) === String(after.labels);
  // When a whole set is scaled or shifted, a point may land on another's old place by chance.
  const mostHaveMoved = unused.size >= sources.length / 2;
  if (hasSameLabels && mostHaveMoved) return [...sources.keys()];
  if (hasSameLabels) pairThoseWithOne((_, index) => String(index));
  pairThoseWithOne(({ points }, index) => String(points[index]));
  pairNearestFirst();
  return sources;
}
