// What a student has done at each stop, for as long as the tab lives. See docs/scene-format.md.
/** @import { Paragraphs, Scene } from "../types.js" */
/** @import { Stop } from "./stops.js" */

import { readRecord, writeRecord } from "../state/records.js";
import { asParagraph } from "../texts.js";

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

/** @type {Paragraphs} */
export const NO_REASON = { html: "" };

/**
 * @param {number} variant
 * @returns {Work}
 */
export function freshWork(variant = 0) {
  return { variant, state: "open", sawSolution: false, reason: NO_REASON, misses: 0, answers: {} };
}

/** A lecturer's scenes are known by their titles, since a course file may reorder them. */
const nameOf = (/** @type {Stop} */ { kind, name, title }) =>
  kind === "scene" ? title.plain : name;
const keyOf = (/** @type {Stop} */ stop) => `${stop.kind}:${nameOf(stop)}`;

export class Workbook {
  /** @type {Record<string, Work>} */
  #pages = {};
  #lastKey = "";
  #lesson;

  /**
   * @param {string} lesson
   * @param {string | null} student whose own problems it has, so that their work is kept apart
   */
  constructor(lesson, student) {
    this.#lesson = student === null ? lesson : `${lesson}/${student}`;
    const record = readRecord("sessionStorage", "tour").lessons?.[this.#lesson];
    if (!record) return;
    const { kind, name = "", index: _, others = {}, ...lastWork } = record;
    this.#lastKey = `${kind}:${name}`;
    this.#pages = { ...others, [this.#lastKey]: lastWork };
  }

  /**
   * The stop at which this lesson was left.
   * @param {Stop[]} stops
   */
  lastOf(stops) {
    return stops.find((stop) => keyOf(stop) === this.#lastKey);
  }

  /**
   * @param {Stop} stop
   * @returns {Work}
   */
  read(stop) {
    const work = { ...freshWork(), ...this.#pages[keyOf(stop)] };
    return typeof work.reason === "string" ? { ...work, reason: asParagraph(work.reason) } : work;
  }

  /**
   * @param {Stop} stop
   * @param {Work} work
   */
  write(stop, work) {
    this.#lastKey = keyOf(stop);
    this.#pages[this.#lastKey] = work;
    const { [this.#lastKey]: _, ...others } = this.#pages;
    const { lessons = {} } = readRecord("sessionStorage", "tour");
    lessons[this.#lesson] = { kind: stop.kind, name: nameOf(stop), ...work, others };
    writeRecord("sessionStorage", "tour", { lessons });
  }
}
