// Every older form of what the browser has stored, and how it becomes the present one as it is
// read. No other module knows these shapes. docs/scene-format.md describes them.
/** @import { Answer, Answers, Data, Paragraphs, Scene } from "../types.js" */
/** @import { OwnSet } from "./own-sets.js" */
import { verbatim } from "../texts.js";
import { isDrawable, withNewest } from "./own-sets.js";

/** @typedef {Record<string, any>} Stored */

/**
 * Settings that a lesson has gained, whose opening values would change how an older scene looks.
 * @type {Record<string, Scene["params"]>}
 */
const BEFORE_A_SETTING = { start: { new_point: false } };

/**
 * @param {Scene} scene as it was stored
 * @param {string} lesson
 * @returns {Scene}
 */
export function presentScene(scene, lesson) {
  return { ...scene, params: { ...BEFORE_A_SETTING[lesson], ...scene.params } };
}

/**
 * Version 1 of svmviz.points listed the user's sets in the tab, newest first, and left out those
 * that were still on some lesson's board.
 * @param {Stored} record
 * @param {() => unknown[]} readBoards the data of each lesson's stored scene
 * @returns {Stored} the very same one, if it is of the present version
 */
export function presentPoints(record, readBoards) {
  if (record.version !== 1) return record;
  /** @type {{carried?: object, mine?: Data[]}} */
  const { carried, mine = [] } = record;
  /** @type {OwnSet[]} */
  let unstored = [];
  for (const data of [...readBoards(), ...mine.toReversed()])
    if (isDrawable(data) && data.origin === "user" && data.points.length)
      unstored = withNewest(unstored, data);
  return { version: 2, carried, unstored };
}

/**
 * @param {string} name of a record that records.js keeps
 * @param {Stored} record
 * @returns {Stored}
 */
export function presentRecord(name, record) {
  if (name !== "tour" || record.version !== 1) return record;
  const lessons = Object.entries(record.lessons ?? {}).map(([key, entry]) => [
    key,
    presentEntry(entry),
  ]);
  return { ...record, version: 2, lessons: Object.fromEntries(lessons) };
}

/** Learn was once a switch of the tab's, which no address showed. @param {Stored} tour */
export const wasLeftInLearn = (tour) => tour.guided === true;

/**
 * Version 1 of svmviz.tour had the last stop's work loose in a lesson's entry, and the rest aside.
 * @param {Stored} entry
 */
function presentEntry({ kind, name = "", index: _, others, ...lastWork }) {
  const last = `${kind}:${name}`;
  const all = Object.entries({ ...others, [last]: lastWork });
  return { last, stops: Object.fromEntries(all.map(([key, work]) => [key, presentWork(work)])) };
}

/** @param {Stored} work */
function presentWork({ scene, reason, ...rest }) {
  return {
    ...rest,
    scene: scene && presentScene(scene, scene.lesson),
    reason: presentReason(typeof reason === "string" ? reason : ""),
  };
}

/**
 * A reason was plain text, in which [words](key) was a term and _ lowered what followed. It may
 * quote what a student typed, so it is escaped first.
 * @param {string} reason
 * @returns {Paragraphs}
 */
function presentReason(reason) {
  const marked = verbatim(reason)
    .html.replace(/\[([^[\]]+)\]\([a-z][a-z0-9-]*\)/g, "$1")
    .replace(/_(?:\{(.*?)\}|([^&]))/gu, "<sub>$1$2</sub>");
  const paragraphs = marked.split("\n\n").filter(Boolean);
  return { html: paragraphs.map((paragraph) => `<p>${paragraph}</p>`).join("") };
}

/**
 * There was once a single answer for each exercise, and no list.
 * @param {Record<string, Answer>} answers
 * @returns {Answers}
 */
function inLists(answers) {
  return Object.fromEntries(Object.entries(answers).map(([key, answer]) => [key, [answer]]));
}

/**
 * @param {Stored} record SCORM's suspend_data
 * @returns {Stored}
 */
export function presentSuspendData(record) {
  return record.version === 1 ? { version: 2, answers: inLists(record.answers) } : record;
}

/**
 * svmviz.homework once held the answers, which are now in svmviz.sheets.
 * @param {{homework: Stored, sheets: Stored}} records
 * @returns {{homework: Stored, sheets: Stored} | null} both as they should be, or null if they are
 */
export function presentHomework({ homework: { answers: old, ...homework }, sheets }) {
  if (!old) return null;
  const work = { ...sheets.work };
  for (const [name, singles] of Object.entries(old)) {
    const answers = { ...work[name]?.answers };
    for (const [key, list] of Object.entries(inLists(singles)))
      answers[key] = [...(answers[key] ?? []), ...list];
    work[name] = { answers };
  }
  return { homework, sheets: { work } };
}

/**
 * The app's theme was once chosen in Streamlit's own menu, which stored it for each address.
 * @param {() => {getItem: (key: string) => string | null}} storage throws if it is barred
 * @param {string} path of the page
 * @returns {string | undefined}
 */
export function themeChosenInStreamlit(storage, path) {
  try {
    const stored = storage().getItem(`stActiveTheme-${path}-v2`);
    return /^"(Light|Dark)"$/.exec(stored ?? "")?.[1].toLowerCase();
  } catch {
    return undefined;
  }
}
