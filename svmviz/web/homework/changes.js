// A student's board as its changes to the problem's, which are few enough for any store.
// svmviz/course/homework/hand_in.py reads the same form.
/** @import { Changes, Data, KeptPoints, PlacedPoint, Scene } from "../types.js" */
import { namesUpTo, positionOf } from "../state/classes.js";

/** @type {(one: unknown, other: unknown) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(data: Data) => PlacedPoint[]} */
const placedIn = ({ points, labels }) => points.map((at, k) => ({ at, label: labels[k] }));

/**
 * @param {Scene} start
 * @param {Scene} scene
 * @returns {Changes}
 */
export function changesOf(start, scene) {
  const [then, now] = [placedIn(start.data), placedIn(scene.data)];
  return {
    points: isSame(then, now) ? undefined : inRuns(then, now),
    settings: differing(start.params, scene.params),
    handles: differing(start.handles, scene.handles),
    kernel: isSame(start.kernel, scene.kernel) ? undefined : scene.kernel,
  };
}

/**
 * @template Value
 * @param {Record<string, Value>} then
 * @param {Record<string, Value>} now
 */
function differing(then, now) {
  const entries = Object.entries(now).filter(([name, value]) => !isSame(value, then[name]));
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/**
 * The points now, with each run of unchanged ones as a single entry.
 * @param {PlacedPoint[]} then
 * @param {PlacedPoint[]} now
 */
function inRuns(then, now) {
  const positions = new Map(then.map((point, k) => [JSON.stringify(point), k]));
  /** @type {(KeptPoints | PlacedPoint)[]} */
  const entries = [];
  for (const point of now) {
    const last = entries.at(-1);
    const first = positions.get(JSON.stringify(point));
    if (last && "first" in last && isSame(then[last.first + last.count], point)) last.count += 1;
    else entries.push(first === undefined ? point : { first, count: 1 });
  }
  return entries;
}

/**
 * @param {Scene} start
 * @param {Changes} changes
 * @returns {Scene}
 */
export function withChanges(start, { points, settings, handles, kernel }) {
  return {
    ...start,
    data: points ? withPoints(start.data, points) : start.data,
    params: { ...start.params, ...settings },
    handles: { ...start.handles, ...handles },
    kernel: kernel ?? start.kernel,
  };
}

/**
 * @param {Data} data
 * @param {(KeptPoints | PlacedPoint)[]} entries
 * @returns {Data}
 */
function withPoints(data, entries) {
  const then = placedIn(data);
  const now = entries.flatMap((entry) =>
    "first" in entry ? then.slice(entry.first, entry.first + entry.count) : entry,
  );
  const labels = now.map(({ label }) => label);
  const classes = namesUpTo(data.classes, Math.max(0, ...labels.map(positionOf)));
  return { ...data, points: now.map(({ at }) => at), labels, classes, origin: "user" };
}
