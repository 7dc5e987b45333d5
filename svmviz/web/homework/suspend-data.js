// A sheet's answers in the 4,096 ASCII characters that SCORM 1.2 keeps for a student.
/** @import { Answer, Answers, SheetSetup } from "../types.js" */
import { presentSuspendData } from "../state/migrations.js";
import { joined } from "./answers.js";
import { leftOver } from "./course-changes.js";

const VERSION = 2;
export const ROOM = 4095; // scorm-reports.js adds a space

/** @param {Answers} answers */
function asAscii(answers) {
  const escaped = (/** @type {string} */ character) =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify({ version: VERSION, answers }).replace(/[^ -~]/g, escaped);
}

/** No more than whether it is done, or its solution seen. @param {Answer[]} list */
function bare(list) {
  const { done, saw_solution, problem } = list.find((one) => one.done || one.saw_solution) ?? {};
  return done || saw_solution ? [{ done, saw_solution, problem }] : [];
}

/**
 * If they are too long, these are left out in turn: exercises that have left the sheet, all but
 * the first answer to each, and then boards and typed numbers. Exercises that are not done give
 * way first, and the longest first. Which exercises are done always fits.
 * @param {SheetSetup} sheet
 * @param {Answers} answers
 * @returns {{text: string, isWhole: boolean}}
 */
export function packed(sheet, answers) {
  const length = (/** @type {string} */ key) => JSON.stringify(answers[key]).length;
  const done = (/** @type {string} */ key) => Number(answers[key].some((one) => one.done));
  const keys = Object.keys(answers).sort((a, b) => done(a) - done(b) || length(b) - length(a));
  /** @type {Answers[]} */
  const cuts = [
    ...leftOver(sheet, answers).map((key) => ({ [key]: [] })),
    ...keys.map((key) => ({ [key]: [answers[key][0], ...bare(answers[key])] })),
    ...keys.map((key) => ({ [key]: bare(answers[key]) })),
  ];
  let kept = answers;
  for (const cut of cuts) {
    if (asAscii(kept).length <= ROOM) break;
    if (Object.keys(cut)[0] in kept) kept = joined({ ...kept, ...cut });
  }
  return { text: asAscii(kept), isWhole: kept === answers };
}

/**
 * Empty on a first visit, and for a text that is damaged.
 * @param {string} text
 * @returns {Answers}
 */
export function unpacked(text) {
  try {
    const { version, answers } = presentSuspendData(JSON.parse(text));
    return version === VERSION ? joined(answers) : {};
  } catch {
    return {};
  }
}
