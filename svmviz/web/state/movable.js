// What a task holds still on its board. svmviz/kit/movable.py judges a handed-in board by the same.
/** @import { Movable, Point } from "../types.js" */

const listed = new Intl.ListFormat("en-GB");

/**
 * The place of each point that was not there before. One that lies on an older point counts too.
 * @param {Point[]} before
 * @param {Point[]} now
 */
function arrivalsAt(before, now) {
  /** @type {Map<string, number>} */
  const unmatched = new Map();
  for (const place of before.map(String)) unmatched.set(place, (unmatched.get(place) ?? 0) + 1);
  const arrivals = [];
  for (const place of now.map(String)) {
    const left = unmatched.get(place) ?? 0;
    if (left) unmatched.set(place, left - 1);
    else arrivals.push(place);
  }
  return arrivals;
}

/**
 * Why this point or handle may not move now, or "" if it may.
 * @param {number | string} target a point's index, or a handle's name
 * @param {Movable} movable
 * @param {Point[]} before the points that the task began with
 * @param {Point[]} now
 */
export function whyHeld(target, { only, at_most, handles }, before, now) {
  if (typeof target === "string") return handles ? "" : "In this task the handles do not move.";
  if (only && !only.includes(target + 1))
    return `In this task only ${listed.format(only.map((number) => `#${number}`))} can move.`;
  if (at_most === null) return "";

  const arrivals = arrivalsAt(before, now);
  if (arrivals.includes(String(now[target]))) return "";
  const added = Math.max(now.length - before.length, 0);
  const moved = arrivals.length - added;
  if (moved < at_most) return "";
  if (at_most === 0) return "In this task the points do not move.";
  const allowed = at_most === 1 ? "one point" : `${at_most} points`;
  return `In this task only ${allowed} can move. To choose another, press “Start again”.`;
}

/**
 * The nearest that a setting may come to this value, and the reason if that is not the value.
 * @param {string} path
 * @param {unknown} wanted
 * @param {unknown} now
 * @param {Movable} movable
 * @returns {{value: unknown, reason: string}}
 */
export function nearestAllowed(path, wanted, now, { ceilings, held }) {
  const name = path.replace("params.", "");
  if (held.includes(name)) return { value: now, reason: "In this task that one does not change." };
  const ceiling = ceilings[name];
  const size = wanted === null ? Infinity : Number(wanted);
  if (ceiling === undefined || size <= ceiling) return { value: wanted, reason: "" };
  const reason = `This task allows ${name} up to ${ceiling.toLocaleString("en")}.`;
  return { value: ceiling, reason };
}
