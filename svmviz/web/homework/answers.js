// A sheet's answers: how those of two tabs or devices join, and what they add up to.
/** @import { Answer, Answers, ItemSetup, SheetSetup } from "../types.js" */

/** @param {number} marks */
export const asMarks = (marks) => `${Number(marks.toFixed(2))} mark${marks === 1 ? "" : "s"}`;

/** @type {(answers: Answers, key: string) => Answer[]} */
export const answersTo = (answers, key) => (Object.hasOwn(answers, key) ? answers[key] : []);

/** Whether the student has changed or typed anything. @param {Answer} answer */
export function isBegun({ typed = {}, board = {} }) {
  return [...Object.values(typed), ...Object.values(board)].some(Boolean);
}

/**
 * Whether it answers a version of the exercise that the course no longer has.
 * @param {ItemSetup} item
 * @param {Answer} answer
 */
export function isOutdated({ problems }, { problem }) {
  return problem ? !problems.includes(problem) : false;
}

/**
 * A platform's mark is given at the check, so no later change to the course takes it away.
 * @param {ItemSetup} item
 * @param {Answers} answers
 * @param {boolean} isPlatform
 */
export function isDone(item, answers, isPlatform) {
  const counts = (/** @type {Answer} */ answer) => isPlatform || !isOutdated(item, answer);
  return answersTo(answers, item.key).some((answer) => answer.done && counts(answer));
}

/**
 * @param {SheetSetup} sheet
 * @param {Answers} answers
 */
export function tally({ items }, answers, isPlatform = false) {
  const done = items.filter((item) => isDone(item, answers, isPlatform));
  const sum = (/** @type {typeof items} */ some) =>
    Number(some.reduce((total, { marks }) => total + marks, 0).toFixed(2));
  return { done: done.length, marks: sum(done), outOf: sum(items) };
}

/** JSON in which the order of the keys makes no difference. @param {unknown} value */
function inOrder(value) {
  return JSON.stringify(value, (_, part) => {
    const hasKeys = part && typeof part === "object" && !Array.isArray(part);
    if (!hasKeys) return part;
    const keys = Object.keys(part).sort();
    return Object.fromEntries(keys.map((key) => [key, part[key]]));
  });
}

/** The same for two copies of one answer, whether or not it was checked. @param {Answer} answer */
export function contentOf({ typed = {}, board = {}, problem, notation, saw_solution = false }) {
  return inOrder({ typed, board, problem, notation, saw_solution });
}

/** @type {(one: Answer, other: Answer) => number} */
const rightFirst = (one, other) => Number(other.done ?? false) - Number(one.done ?? false);
/** @type {(one: Answer, other: Answer) => number} */
const oldFirst = (one, other) => (one.time ?? 0) - (other.time ?? 0);

/**
 * One exercise's answers, each once: the right ones first, and then the newest.
 * @param {Answer[]} all
 */
function tidied(all) {
  /** @type {Map<string, Answer>} */
  const distinct = new Map();
  const judged = all.map((answer) => withSolutionSeen(answer, all));
  for (const answer of judged.sort((a, b) => rightFirst(a, b) || oldFirst(a, b)))
    if (!distinct.has(contentOf(answer))) distinct.set(contentOf(answer), answer);
  const telling = [...distinct.values()].filter((answer) => tellsSomething(answer, judged));
  return telling.sort((a, b) => rightFirst(a, b) || oldFirst(b, a));
}

/**
 * An answer that was given after the solution had been seen, on any device, gets no marks.
 * @param {Answer} answer
 * @param {Answer[]} all
 * @returns {Answer}
 */
function withSolutionSeen(answer, all) {
  const isAfter = (/** @type {Answer} */ other) =>
    other.saw_solution && other.problem === answer.problem && oldFirst(other, answer) < 0;
  return all.some(isAfter) ? { ...answer, done: undefined, saw_solution: true } : answer;
}

/**
 * An empty answer can still record that the exercise was done, or its solution seen.
 * @param {Answer} answer
 * @param {Answer[]} all
 */
function tellsSomething(answer, all) {
  if (isBegun(answer)) return true;
  const fuller = all.filter((other) => isBegun(other) && other.problem === answer.problem);
  if (answer.done) return !fuller.some(({ done }) => done);
  return Boolean(answer.saw_solution) && !fuller.some(({ saw_solution }) => saw_solution);
}

/**
 * Every answer of each. Nothing chooses between two, since one that was never checked may be right.
 * @param {Answers[]} sources
 * @returns {Answers}
 */
export function joined(...sources) {
  const keys = [...new Set(sources.flatMap(Object.keys))];
  const lists = keys.map((key) => tidied(sources.flatMap((one) => answersTo(one, key))));
  return Object.fromEntries(
    keys.map((key, k) => [key, lists[k]]).filter((_, k) => lists[k].length),
  );
}

/**
 * Whether `answers` holds all the work of `others`.
 * @param {Answers} answers
 * @param {Answers} others
 */
export function covers(answers, others) {
  const work = (/** @type {Answers} */ some) =>
    Object.entries(some).flatMap(([key, list]) => list.map((one) => key + contentOf(one)));
  const held = new Set(work(answers));
  return work(others).every((one) => held.has(one));
}

/**
 * After an edit, which replaces only the answer that was edited, and never a right one.
 * @param {Answers} answers
 * @param {string} key
 * @param {Answer | undefined} edited
 * @param {Answer} fresh
 */
export function revised(answers, key, edited, fresh) {
  const gone = edited && contentOf(edited);
  const rest = answersTo(answers, key).filter((one) => one.done || contentOf(one) !== gone);
  // The time at which the solution was first seen decides which other answers count.
  const time = edited?.saw_solution ? edited.time : fresh.time;
  return joined({ ...answers, [key]: [{ ...fresh, time }, ...rest] });
}
