// The hand-in: a file for the lecturer, which also brings a student's work to another device.
/** @import { HandIn, SheetSetup } from "../types.js" */
/** @import { Homework } from "./homework.js" */
/** @import { Keeper } from "./types.js" */
import { save } from "../files/requests.js";

/**
 * @param {SheetSetup} sheet
 * @param {Keeper} keeper
 */
export function downloadHandIn(sheet, keeper) {
  const { student } = keeper;
  const kept = keeper.read();
  const keys = sheet.items.map(({ key }) => key).filter((key) => kept[key]);
  const answers = Object.fromEntries(keys.map((key) => [key, kept[key]]));
  /** @type {HandIn} */
  const handIn = { format: "svmviz hand-in", version: 1, sheet: sheet.name, student, answers };
  const content = new Blob([`${JSON.stringify(handIn, null, 1)}\n`], { type: "application/json" });
  const safeId = student.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40);
  save(content, `${sheet.name}-${safeId}.json`);
}

/**
 * Rejects with an error whose message is for the user.
 * @param {File} file
 * @param {Homework} homework
 * @returns {Promise<HandIn>}
 */
export async function readHandIn(file, { page, sheet, backend }) {
  if (file.size > page.largest_hand_in)
    throw new Error(`It is larger than ${page.largest_hand_in / 1e6} MB, a hand-in’s limit.`);
  const response = await backend.file("hand-in", file, "", new AbortController().signal);
  /** @type {HandIn} */
  const handIn = await response.json();
  if (handIn.sheet === sheet?.name) return handIn;
  const other = page.sheets.find(({ name }) => name === handIn.sheet)?.title ?? handIn.sheet;
  throw new Error(`It is for another sheet, “${other}”.`);
}
