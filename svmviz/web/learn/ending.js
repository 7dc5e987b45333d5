// The end of an article: the ways on to the next lesson, to Explore, and to what the route left out.
/** @import { App } from "../app.js" */
/** @import { LessonCard, RouteMap } from "../types.js" */

import { button, html, link } from "../dom.js";
import { phrase } from "../texts.js";
import { isShortened, withRoute } from "./route.js";

/**
 * @param {App} app
 * @param {RouteMap} route
 * @param {LessonCard} lesson
 * @param {string} eyebrow
 */
function card({ tour, backend }, route, lesson, eyebrow) {
  return link(
    { class: "card", href: withRoute(`${backend.addressOf(lesson.name)}?learn`, route) },
    () => tour.learnLesson(lesson.name, route.name),
    html("span", { class: "eyebrow" }, eyebrow),
    html("h4", {}, lesson.title),
    html("p", {}, phrase(lesson.summary)),
  );
}

/**
 * The next lesson on the route. From a lesson that is not on it, the way on is another route's.
 * @param {App} app
 * @returns {HTMLElement[]}
 */
function wayOn(app) {
  const { route, lesson, guide } = app.tour;
  const following = route.lessons.find(({ name }) => name === guide.next);
  if (following) return [card(app, route, following, "Next lesson")];
  const others = app.setup.site.routes.filter((other) => other !== route);
  if (route.lessons.some(({ name }) => name === lesson)) {
    const unseen = (/** @type {LessonCard} */ one) =>
      !route.lessons.some(({ name }) => name === one.name);
    const more = others.flatMap((other) => offer(app, other, other.lessons.find(unseen)));
    return [html("p", {}, "This is the end of the course."), ...more];
  }
  const more = others.flatMap((other) => {
    const place = other.lessons.findIndex(({ name }) => name === lesson);
    return place < 0 ? [] : offer(app, other, other.lessons[place + 1]);
  });
  return [html("p", {}, "This is the end of the lesson."), ...more];
}

/**
 * A card that changes the route, if there is a lesson to change to.
 * @param {App} app
 * @param {RouteMap} route
 * @param {LessonCard | undefined} lesson
 */
function offer(app, route, lesson) {
  return lesson ? [card(app, route, lesson, `Go on with “${route.title}”`)] : [];
}

/**
 * @param {App} app
 * @returns {HTMLElement[]}
 */
export function ending(app) {
  const { tour, backend, setup } = app;
  const words = ["Explore has this lesson’s board with all its controls, for your own points."];
  const buttons = [button({}, () => tour.switchToExplore(), "Explore this lesson")];
  if (isShortened(setup.guide) && !tour.isBeyondRoute) {
    const readWhole = () => backend.go(`${backend.addressOf(tour.lesson)}?learn&whole`);
    words.push("The whole lesson goes further, and may use ideas that you have not met.");
    buttons.push(button({}, readWhole, "Read the whole lesson"));
  }
  return [html("p", {}, words.join(" ")), html("p", { class: "row" }, ...buttons), ...wayOn(app)];
}
