// Whose points a lesson opens on. Kept per browser tab: see docs/scene-format.md.
/** @import { Data, Scene, Setup } from "../types.js" */

/**
 * @typedef {object} State
 * @property {Scene} scene
 * @property {{data: Data, stamp: string} | null} carried what follows the user between lessons
 * @property {Data | null} mine the last points edited by hand
 */

const VERSION = 1;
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
  const { carried = null, mine = null } = read(SHARED) ?? {};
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

/**
 * @param {State} state
 * @param {Scene} scene
 * @param {boolean} follows
 * @returns {State}
 */
export function advance(state, scene, follows) {
  const { data } = scene;
  if (!follows || data === state.scene.data || data.origin === "lesson") return { ...state, scene };
  const carried = { data, stamp: Math.random().toString(36).slice(2) };
  // An emptied board is not worth more than the points that it held.
  return { scene, carried, mine: data.origin === "user" && data.points.length ? data : state.mine };
}
