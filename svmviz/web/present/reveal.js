// Holds back what a board has worked out, so that a class can be asked first.
/** @import { App } from "../app.js" */
/** @import { Mark, Part } from "../types.js" */
import { button, html, show } from "../dom.js";

/** The last thing to be revealed: the sentence, the readouts, the panels and marks of no layer. */
export const NUMBERS = "the numbers";

/** @param {App} app */
export const hidesAnswer = (app) => app.concealed.includes(NUMBERS);

/** @param {App} app */
export function concealAll(app) {
  app.conceal([...app.setup.layers.map(({ name }) => name), NUMBERS]);
}

/**
 * Whether a mark of the board waits for the numbers, having no layer to be revealed with.
 * What the user places is no answer, and nor are a stage's own points.
 * @param {App} app
 * @param {Mark} mark
 */
export function waitsForNumbers(app, mark) {
  if (!hidesAnswer(app) || app.stage || mark.kind === "handle" || mark.role === "own_line")
    return false;
  return !app.setup.layers.some(({ roles }) => roles.includes(mark.role));
}

/**
 * Outside presenter mode, a lecturer's scene opens bare, and one button reveals everything.
 * @param {App} app
 * @returns {Part}
 */
export function answerButton(app) {
  const reveal = button({ class: "primary" }, () => app.conceal([]), "Show the answer");
  const element = html("p", { class: "held-back" }, "Think about it first. ", reveal);
  concealAll(app);
  return { element, draw: () => show(element, hidesAnswer(app)) };
}
