// A sheet's exercises, how far each has come, and what the lecturer has changed since.
/** @import { ItemSetup, SheetSetup } from "../types.js" */
/** @import { Homework } from "./homework.js" */
/** @import { Keeper } from "./types.js" */
import { html } from "../dom.js";
import { answersTo, asMarks, isBegun, isDone, isOutdated } from "./answers.js";
import { leftOver } from "./course-changes.js";
import { inBrief } from "./other-answers.js";

/**
 * @param {ItemSetup} item
 * @param {Keeper} keeper
 */
function stateOf(item, { work, isPlatform }) {
  if (isDone(item, work.read(), isPlatform)) return "✓ Done";
  const answers = answersTo(work.read(), item.key);
  const standing = answers.filter((answer) => !isOutdated(item, answer));
  if (standing.some((answer) => answer.saw_solution)) return "Solution seen";
  if (standing.some(isBegun)) return "Begun";
  return answers.length ? "Changed" : "To do";
}

/**
 * @param {Homework} homework
 * @param {SheetSetup} sheet
 * @param {Keeper} keeper
 */
export function listOfExercises(homework, sheet, keeper) {
  /** @type {(item: ItemSetup, place: number) => HTMLElement} */
  const row = (item, place) => {
    const state = stateOf(item, keeper);
    const opener = homework.linkTo(
      { sheet, item },
      { "data-exercise": item.key },
      html("b", {}, `${place + 1}. ${item.title}`),
      html("span", { class: "marks" }, asMarks(item.marks)),
      html("span", { class: "state", "data-state": state }, state),
    );
    return html("li", {}, opener);
  };
  return html("ol", { class: "sheet-list" }, ...sheet.items.map(row));
}

/**
 * A note for each exercise that the lecturer has changed or removed since it was answered.
 * @param {SheetSetup} sheet
 * @param {Keeper} keeper
 */
export function changesToCourse(sheet, keeper) {
  const answers = keeper.work.read();
  const changed = sheet.items.filter((item) => stateOf(item, keeper) === "Changed");
  const gone = leftOver(sheet, answers).filter((key) => answers[key].some(isBegun));
  const notes = [
    ...changed.map(({ title }) => [
      `Your lecturer has changed “${title}” since you answered it. Please answer it again. Your ` +
        "earlier answer stays in the hand-in.",
    ]),
    ...gone.map((key) => [
      `The course has changed, and “${key}” is no longer on this sheet. Your answer (`,
      ...inBrief(answers[key][0]),
      ") stays in the hand-in.",
    ]),
  ];
  return notes.map((words) => html("p", { class: "course-change" }, ...words));
}
