// The lessons on the front page, each with its picture and the student's progress.
/** @import { App } from "../app.js" */
/** @import { LessonCard, Part } from "../types.js" */
import { button, html, link, set, setText, show, trusted, watcher } from "../dom.js";
import { readProgress } from "../state/records.js";

/**
 * @param {App} app
 * @param {LessonCard} lesson
 */
function card(app, { name, title, summary, picture }) {
  const bar = html("progress", { "aria-hidden": true });
  const tally = html("span", { class: "hint" });
  const progress = html("span", { class: "done" }, bar, tally);
  const element = link(
    { class: "card", href: `${app.backend.addressOf(name)}?learn`, "data-lesson": name },
    () => app.tour.learnLesson(name),
    trusted("div", { class: "picture", "aria-hidden": true }, picture ?? ""),
    html("div", { class: "words" }, html("h4", {}, title), html("p", {}, summary), progress),
  );

  /** @param {{done: string[], of: number}} [record] */
  function draw({ done, of } = { done: [], of: 0 }) {
    show(progress, done.length > 0);
    set(bar, { value: done.length, max: of || 1 });
    setText(tally, done.length >= of ? "✓ done" : `${done.length} of ${of} done`);
  }

  return { name, element, draw };
}

/** The number of cards in a row that leaves the last row fullest. @param {number} count */
function columnsFor(count) {
  if (count === 1) return 1;
  const gaps = (/** @type {number} */ columns) => Math.ceil(count / columns) * columns - count;
  return gaps(4) < gaps(3) ? 4 : 3;
}

/**
 * @param {string} eyebrow
 * @param {string} title
 * @param {HTMLElement[]} cards
 */
function partOfMap(eyebrow, title, cards) {
  return html(
    "div",
    { class: "part" },
    html("div", {}, html("p", { class: "eyebrow" }, eyebrow), html("h3", {}, title)),
    html("div", { class: "cards", "data-columns": columnsFor(cards.length) }, ...cards),
  );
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
  const parts = [...new Set(lessons.map((lesson) => lesson.part))];
  for (const [number, part] of parts.entries()) {
    const own = cards.filter((_, k) => lessons[k].part === part).map((one) => one.element);
    // The first lesson is in no part, so the others count from 1.
    element.append(partOfMap(part ? `Part ${number}` : "Start here", part || "First look", own));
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
