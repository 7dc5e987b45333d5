// Whose points a lesson opens on. Kept per browser tab: see docs/scene-format.md.
/** @import { Data, Scene, Setup } from "../types.js" */

/**
 * @typedef {object} State
 * @property {Scene} scene
 * @property {{data: Data, stamp: string} | null} carried what follows the user between lessons
 * @property {Data[]} mine the sets edited by hand, newest first
 */

const VERSION = 1;
const KEPT_SETS = 9;
const KEPT_POINTS = 30000; // in all, since a tab stores about five million characters
const SHARED = "svmviz.points";
const keyOf = (/** @type {Scene} */ scene) => `svmviz.lesson.${scene.lesson}`;

/** @param {string} key */
function read(key) {
  const record = JSON.parse(sessionStorage.getItem(key) ?? "null");
  if (record && record.version !== VERSION) throw new Error("they are from a newer version");
  return record;
}

/**
 * Throws if what the tab stored cannot be read.
 * @param {Setup} setup
 * @returns {State}
 */
export function load({ opening, follows }) {
  const { carried = null, mine = [] } = read(SHARED) ?? {};
  const record = read(keyOf(opening));
  /** @type {Scene} */
  const scene = { ...opening, ...record?.scene };
  scene.params = { ...opening.params, ...scene.params };
  scene.handles = { ...opening.handles, ...scene.handles };
  const onExample = scene.data.origin === "lesson";
  // A user who went back to the example stays on it until their points change again.
  if (follows && carried && !(onExample && record?.stamp === carried.stamp))
    scene.data = carried.data;
  if (follows && !carried && !onExample) scene.data = opening.data;
  if (scene.data.points.length !== scene.data.labels.length) throw new Error("they are damaged");
  return { scene, carried, mine };
}

/** @param {State} state */
export function save({ scene, carried, mine }) {
  sessionStorage.setItem(SHARED, JSON.stringify({ version: VERSION, carried, mine }));
  sessionStorage.setItem(
    keyOf(scene),
    JSON.stringify({ version: VERSION, scene, stamp: carried?.stamp }),
  );
}

/** @type {WeakMap<Data, Data>} */
const arrivals = new WeakMap();

/**
 * Mark data as coming from a table, a file or a link: a new set, and no edit of the last.
 * @param {Data} data
 * @param {Data} whole what to keep for “Use my points”
 */
export function arrive(data, whole) {
  arrivals.set(data, whole);
}

/**
 * @param {State} state
 * @param {Scene} scene
 * @param {boolean} follows
 * @returns {State}
 */
export function advance(state, scene, follows) {
  const { data } = scene;
  const [before, arrival] = [state.scene.data, arrivals.get(data)];
  if (data === before) return { ...state, scene };
  const isReplaced = arrival || data.origin !== "user" || state.mine.includes(data);
  if (
    isReplaced &&
    before.origin === "user" &&
    before.points.length &&
    !state.mine.some((set) => samePoints(set, before))
  ) {
    // Points that were drawn in a lesson of its own have been kept nowhere else.
    const mine = withinRoom(state.mine.toSpliced(1, 0, before));
    if (mine.includes(before)) return advance({ ...state, mine }, scene, follows);
  }
  if (data.origin === "lesson") return { ...state, scene };
  const carried = follows ? { data, stamp: Math.random().toString(36).slice(2) } : state.carried;
  // An emptied board is not worth more than the points that it held.
  if (data.origin !== "user" || !data.points.length || !(follows || arrival))
    return { ...state, scene, carried };
  // An edit of one's own set updates it. An edit of an example starts another, and loses none.
  const isEdit = !arrival && before.origin === "user" && !state.mine.includes(data);
  const newest = arrival ?? data;
  const others = state.mine.filter((set) => !samePoints(set, isEdit ? before : newest));
  return { scene, carried, mine: withinRoom([newest, ...others]) };
}

/** @param {Data[]} sets */
function withinRoom(sets) {
  let room = KEPT_POINTS;
  const fits = (/** @type {Data} */ { points }) => {
    const kept = points.length <= room;
    if (kept) room -= points.length;
    return kept;
  };
  return sets.filter(fits).slice(0, KEPT_SETS);
}

/**
 * @param {Data} one
 * @param {Data} other
 */
export function samePoints(one, other) {
  const same = (/** @type {number[]} */ [x, y], /** @type {number} */ k) =>
    x === other.points[k][0] && y === other.points[k][1] && one.labels[k] === other.labels[k];
  return one.points.length === other.points.length && one.points.every(same);
}
