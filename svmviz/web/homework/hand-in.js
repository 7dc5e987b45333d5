// The hand-in: a file for the lecturer, which also brings a student's work to another device.
/** @import { Answers, HandIn, SheetSetup } from "../types.js" */
/** @import { Homework } from "./homework.js" */
/** @import { Keeper } from "./types.js" */
import { download } from "../files/download.js";
import { joined } from "./answers.js";
import { areFor, filed } from "./course-changes.js";
import { tidyId } from "./stored-work.js";

/**
 * @param {SheetSetup} sheet
 * @param {Keeper} keeper
 */
export function downloadHandIn(sheet, { student, work }) {
  const answers = work.read();
  /** @type {HandIn} */
  const handIn = { format: "svmviz hand-in", version: 2, sheet: sheet.name, student, answers };
  const content = new Blob([`${JSON.stringify(handIn, null, 1)}\n`], { type: "application/json" });
  const safeId = student.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40);
  download(content, `${sheet.name}-${safeId}.json`);
  work.noteFile(answers);
}

/**
 * Rejects with an error whose message is for the user.
 * @param {File} file
 * @param {SheetSetup} sheet
 * @param {Homework} homework
 * @returns {Promise<HandIn>}
 */
export async function readHandIn(file, sheet, { page, backend }) {
  if (file.size > page.largest_hand_in)
    throw new Error(`It is larger than ${page.largest_hand_in / 1e6} MB, a hand-in’s limit.`);
  const response = await backend.file("hand-in", file, "", new AbortController().signal);
  /** @type {HandIn} */
  const handIn = await response.json();
  if (areFor(sheet, page.sheets, handIn.sheet, handIn.answers)) return handIn;
  const other = page.sheets.find(({ name }) => name === handIn.sheet)?.title ?? handIn.sheet;
  throw new Error(`It is for another sheet, “${other}”.`);
}

/**
 * Add a hand-in's answers to those that are kept. Throws an error whose message is for the user.
 * @param {HandIn} handIn
 * @param {SheetSetup} sheet
 * @param {Keeper} keeper
 */
export function restore({ student, answers }, sheet, keeper) {
  if (tidyId(student) !== tidyId(keeper.student))
    throw new Error(`It is the work of “${student}”, whose problems have other numbers.`);
  // A file can be edited, so a platform's marks come only from a check.
  const inFile = filed(sheet, keeper.isPlatform ? unchecked(answers) : answers);
  keeper.write(joined(keeper.work.read(), inFile));
  keeper.work.noteFile(inFile);
}

/**
 * @param {Answers} answers
 * @returns {Answers}
 */
function unchecked(answers) {
  const entries = Object.entries(answers);
  return Object.fromEntries(
    entries.map(([key, list]) => [key, list.map((one) => ({ ...one, done: undefined }))]),
  );
}
