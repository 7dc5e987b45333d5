// What a student has done at one stop, and who keeps it.
/** @import { Paragraphs, Scene } from "../types.js" */
/** @import { Stop } from "./stops.js" */

/**
 * @typedef {object} Work
 * @property {number} variant of an exercise
 * @property {Scene} [scene] if it is no longer the one that the stop starts with
 * @property {"open" | "done" | "shown"} state shown is for a solution that was asked for
 * @property {boolean} sawSolution a right answer then does not count
 * @property {Paragraphs} reason why the last guess or answer was wrong
 * @property {number} misses
 * @property {Record<string, string>} answers what has been typed
 * @property {string} [notation] of the reason and the answers
 */

/**
 * A lesson's workbook, or an exercise on a sheet of homework.
 * @typedef {object} WorkKeeper
 * @property {boolean} isForMarks
 * @property {boolean} isMarkedRight a right answer is kept for marking
 * @property {boolean} hasSeenSolution at some time, so that no fresh start takes that back
 * @property {(stop: Stop, work: Work) => void} keepWork
 * @property {(stop: Stop) => void} keepDone the student has solved it unaided
 */

/** @type {Paragraphs} */
export const NO_REASON = { html: "" };

/** @returns {Work} */
export function freshWork(variant = 0) {
  return { variant, state: "open", sawSolution: false, reason: NO_REASON, misses: 0, answers: {} };
}
