// Answers follow an exercise or a sheet that the lecturer has renamed.
// svmviz/course/homework/sheet_marking.py does so by the same rules.
/** @import { Answers, SheetSetup } from "../types.js" */
import { joined } from "./answers.js";

/**
 * Each answer under the present key of its exercise, which a fingerprint may reveal. One that
 * has no fingerprint gets the present one, so that a later change is noticed.
 * @param {SheetSetup} sheet
 * @param {Answers} answers
 */
export function filed({ items }, answers) {
  const singles = Object.entries(answers).flatMap(([key, list]) =>
    list.map((answer) => {
      const problem = answer.problem ?? items.find((item) => item.key === key)?.problems[0];
      const owners = items.filter((item) => item.problems.includes(problem ?? ""));
      const owner = owners.find((item) => item.key === key) ?? owners.at(0);
      return { [owner?.key ?? key]: [{ ...answer, problem }] };
    }),
  );
  return joined(...singles);
}

/**
 * The keys of the answers whose exercises are not on the sheet.
 * @param {SheetSetup} sheet
 * @param {Answers} answers as `filed` gives them
 */
export function leftOver({ items }, answers) {
  return Object.keys(answers).filter((key) => !items.some((item) => item.key === key));
}

/**
 * A name that the course has lost is an earlier name of the sheet that its answers suit.
 * @param {SheetSetup} sheet
 * @param {SheetSetup[]} sheets all of the course's
 * @param {string} name of the sheet on which the answers were given
 * @param {Answers} answers
 */
export function areFor(sheet, sheets, name, answers) {
  if (sheets.some((one) => one.name === name)) return name === sheet.name;
  const placed = filed(sheet, answers);
  return leftOver(sheet, placed).length < Object.keys(placed).length / 2;
}
