// The lessons on the front page, each with its picture and the student's progress.
/** @import { App } from "../app.js" */
/** @import { LessonCard, Part } from "../types.js" */
import { button, html, link, set, setText, show, watcher } from "../dom.js";
import { readProgress } from "../state/records.js";

/**
 * @param {App} app
 * @param {LessonCard} lesson
 */
function card(app, { name, title, summary }) {
  const bar = html("progress", { "aria-hidden": true });
  const tally = html("span", { class: "hint" });
  const progress = html("span", { class: "done" }, bar, tally);
  const element = link(
    { class: "card", href: `${app.backend.addressOf(name)}?learn`, "data-lesson": name },
    () => app.tour.learnLesson(name),
    html("h4", {}, title),
    html("p", {}, summary),
    progress,
  );

  /** @param {{done: string[], of: number}} [record] */
  function draw({ done, of } = { done: [], of: 0 }) {
    show(progress, done.length > 0);
    set(bar, { value: done.length, max: of || 1 });
    setText(tally, done.length >= of ? "✓ done" : `${done.length} of ${of} done`);
  }

  return { name, element, draw };
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function courseMap(app) {
  const { tour } = app;
  const element = html("section", { class: "map", "aria-label": "The lessons", hidden: "" });
  element.append(html("h2", {}, "The lessons"));
  const { lessons } = app.setup.guide;
  const cards = lessons.map((lesson) => card(app, lesson));
  for (const part of new Set(lessons.map((lesson) => lesson.part))) {
    const own = cards.filter((_, k) => lessons[k].part === part).map((one) => one.element);
    const title = html("h3", {}, part || "First look");
    element.append(html("div", { class: "part" }, title, html("div", { class: "cards" }, ...own)));
  }
  const forget = button(
    { class: "plain" },
    () => confirm("Forget which steps and exercises you have done?") && tour.forgetProgress(),
    "Forget my progress",
  );
  const note = html("p", { class: "hint" }, "Your progress is kept in this browser only. ", forget);
  element.append(note);
  const changed = watcher();

  function draw() {
    if (!changed(tour.done)) return;
    const progress = readProgress();
    for (const one of cards) one.draw(progress[one.name]);
    show(forget, Object.keys(progress).length > 0);
  }

  return { element, draw };
}
