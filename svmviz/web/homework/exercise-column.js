// Beside the figure: one exercise of a sheet, and the ways back and on.
/** @import { App } from "../app.js" */
/** @import { ItemSetup, Part, SheetSetup } from "../types.js" */
/** @import { Pictures } from "../ui/pictures.js" */
/** @import { Surround } from "../ui/surround.js" */
/** @import { Homework } from "./homework.js" */
/** @import { SheetExercise } from "./sheet-exercise.js" */
/** @import { Keeper } from "./types.js" */
import { html, setText, show } from "../dom.js";
import { placesInText } from "../learn/places.js";
import { exerciseTask, working } from "../learn/tasks.js";
import { NO_TEXT } from "../texts.js";
import { sentence } from "../ui/sentence.js";
import { listenToTerms, prose } from "../ui/terms.js";
import { asMarks, tally } from "./answers.js";
import { otherAnswers } from "./other-answers.js";

/**
 * @param {App} app
 * @param {Pictures} pictures
 * @param {Surround} surround
 * @param {Homework} homework with an open exercise
 * @param {SheetExercise} onSheet that exercise
 * @returns {Part}
 */
export function exerciseColumn(app, pictures, surround, homework, onSheet) {
  const { signal, redraw, sync, task } = app;
  const keeper = /** @type {Keeper} */ (homework.keeper);
  const sheet = /** @type {SheetSetup} */ (homework.sheet);
  const item = /** @type {ItemSetup} */ (homework.item);
  const position = sheet.items.indexOf(item);
  const following = sheet.items.at(position + 1);

  const standing = html("p", { class: "hint", "data-testid": "standing" });
  const tick = html("span", { class: "tick" }, "✓ done");
  const isKept = html("p", { class: "hint" }, "Your right answer is kept, whatever you try now.");
  const problem = html("p", { class: "message fault", role: "alert" });
  const others = otherAnswers(onSheet, item, (answer) => onSheet.openAnswer(task, answer));
  const places = placesInText(app, pictures, surround);
  const words = sentence(app);
  const box = exerciseTask(app, onSheet.exercise);
  const solution = working(app);
  const toSheet = (/** @type {string} */ text, /** @type {string} */ look) =>
    homework.linkTo({ sheet }, { class: look }, text);
  const onward = following
    ? homework.linkTo({ sheet, item: following }, { class: "as-button" }, "Next exercise")
    : toSheet(keeper.isPlatform ? "See your marks" : "Finish, and hand in", "as-button");
  const label = `Exercise ${position + 1} of ${sheet.items.length} · ${asMarks(item.marks)}`;
  const section = html(
    "section",
    { class: "stop", "data-testid": "step", "data-current": "", "data-name": item.key },
    html("p", { class: "eyebrow" }, label, tick),
    html("h2", {}, item.title),
    problem,
    html("div", { class: "prose" }, ...prose(app, task.problem?.text ?? NO_TEXT)),
    html(
      "div",
      { class: "live" },
      places.chart,
      words.element,
      box.element,
      isKept,
      others.element,
      solution.element,
      html("div", { class: "row onward" }, places.tools, onward),
    ),
  );
  const title = html("div", {}, standing, html("h1", { tabindex: -1 }, sheet.title));
  const head = html("header", {}, title, toSheet("All exercises", "to-sheet"));
  const element = html("article", { class: "learn on-sheet" }, head, section);
  listenToTerms(app, element);
  keeper.watch(() => redraw(), signal);

  function drawStanding() {
    const { marks, outOf } = tally(sheet, keeper.work.read(), keeper.isPlatform);
    const isDone = onSheet.isMarkedRight;
    setText(problem, keeper.problem);
    others.draw();
    setText(standing, `${keeper.student} · ${marks} of ${asMarks(outOf)}`);
    show(tick, isDone);
    show(isKept, isDone && task.work.state === "open");
    onward.classList.toggle("primary", task.work.state !== "open");
  }

  function draw() {
    if (!sync.draft) drawStanding();
    places.arrange();
    for (const part of [words, box, solution]) part.draw();
  }

  return { element, draw };
}
