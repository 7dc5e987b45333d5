// What a sheet's answers add up to, and how newer ones join them.
/** @import { Answer, SheetSetup } from "../types.js" */
/** @import { Answers } from "./types.js" */

/** @param {number} marks */
export const asMarks = (marks) => `${Number(marks.toFixed(2))} mark${marks === 1 ? "" : "s"}`;

/**
 * @param {SheetSetup} sheet
 * @param {Answers} answers
 */
export function tally({ items }, answers) {
  const done = items.filter(({ key }) => answers[key]?.done);
  const sum = (/** @type {typeof items} */ some) =>
    Number(some.reduce((total, { marks }) => total + marks, 0).toFixed(2));
  return { done: done.length, marks: sum(done), outOf: sum(items) };
}

/**
 * A right answer is never lost to one that is not, and a solution once seen stays seen.
 * @param {Answers} answers
 * @param {Answers} newer
 * @returns {Answers}
 */
export function joined(answers, newer) {
  /** @type {(old: Answer | undefined, fresh: Answer) => Answer} */
  const better = (old, fresh) => {
    if (old?.done && !fresh.done) return old;
    return old?.saw_solution ? { ...fresh, done: undefined, saw_solution: true } : fresh;
  };
  const entries = Object.entries(newer).map(([key, fresh]) => [key, better(answers[key], fresh)]);
  return { ...answers, ...Object.fromEntries(entries) };
}

/** Whether the student has changed or typed anything. @param {Answer | undefined} answer */
export function isBegun(answer) {
  const parts = [...Object.values(answer?.typed ?? {}), ...Object.values(answer?.board ?? {})];
  return parts.some(Boolean);
}
