// A sheet's answers in the 4,096 ASCII characters that SCORM 1.2 keeps for a student.
/** @import { Answer } from "../types.js" */
/** @import { Answers } from "./types.js" */

const VERSION = 1;
export const ROOM = 4096;

/** @param {Answers} answers */
function asAscii(answers) {
  const escaped = (/** @type {string} */ character) =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify({ version: VERSION, answers }).replace(/[^ -~]/g, escaped);
}

/**
 * If they are too long, boards and typed numbers are left out: first of the exercises that are not
 * done, and the longest first. Which exercises are done always fits.
 * @param {Answers} answers
 * @returns {{text: string, isWhole: boolean}}
 */
export function packed(answers) {
  const length = (/** @type {Answer} */ answer) => JSON.stringify(answer).length;
  const toShorten = Object.entries(answers).sort(
    ([, one], [, other]) =>
      Number(one.done ?? false) - Number(other.done ?? false) || length(other) - length(one),
  );
  const kept = { ...answers };
  let isWhole = true;
  for (const [key, { done, saw_solution }] of toShorten) {
    if (asAscii(kept).length <= ROOM) break;
    kept[key] = { done, saw_solution };
    isWhole = false;
  }
  return { text: asAscii(kept), isWhole };
}

/**
 * Empty on a first visit, and for a text that is damaged.
 * @param {string} text
 * @returns {Answers}
 */
export function unpacked(text) {
  try {
    const { version, answers } = JSON.parse(text);
    return version === VERSION ? { ...answers } : {};
  } catch {
    return {};
  }
}
