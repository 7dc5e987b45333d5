// The words and the controls beside the presenter's picture.
/** @import { App } from "../app.js" */
/** @import { Markup, Paragraphs, Part } from "../types.js" */
/** @import { Pictures } from "../ui/pictures.js" */
import { html, set, show, watcher } from "../dom.js";
import { proofLine } from "../learn/proof.js";
import { declaredParts, guesses } from "../learn/tasks.js";
import { heading, NO_TEXT } from "../texts.js";
import { actions, controls } from "../ui/controls.js";
import { readouts } from "../ui/readouts.js";
import { sentence } from "../ui/sentence.js";
import { listenToTerms, prose, setProse } from "../ui/terms.js";
import { hidesAnswer } from "./reveal.js";

const [LARGEST_TYPE, SMALLEST_TYPE] = [22, 14];

/**
 * Beside a second picture there is no room for a step's text and its question at once.
 * @param {App} app
 */
export const tellsBeforeAsking = ({ tour }) => Boolean(tour.step?.show?.small);

/**
 * @param {App} app
 * @param {boolean} isTelling the step's question is yet to come
 * @returns {Node[]}
 */
function captionOf(app, isTelling) {
  const { step, ownScene, problem, exercise, kind, work, guide } = app.tour;
  const title = (/** @type {Markup} */ text) => heading("h2", text);
  const stressed = (/** @type {Paragraphs} */ text) =>
    html("div", { class: "ask" }, ...prose(app, text));
  if (ownScene) return [html("h2", {}, ownScene.title), html("p", {}, ownScene.caption)];
  if (exercise && problem) return [title(exercise.title), ...prose(app, problem.text)];
  if (kind === "proof" && guide.proof) {
    const line = prose(app, proofLine(app).text);
    return [title(guide.proof.title), stressed(guide.proof.claim), ...line];
  }
  if (!step) return hidesAnswer(app) ? [html("p", {}, ...prose(app, app.setup.summary))] : [];
  if (isTelling) return [title(step.title), ...prose(app, step.text)];
  const hasText = work.state === "open" && !tellsBeforeAsking(app);
  return [title(step.title), ...prose(app, hasText ? step.text : NO_TEXT), stressed(step.ask)];
}

/**
 * Gives a slide the largest type at which all of it fits.
 * @param {HTMLElement} element
 * @param {number} largest size to try, in pixels
 */
function fitType(element, largest) {
  for (let size = largest; ; size--) {
    element.style.setProperty("--type", `${size}px`);
    if (size === SMALLEST_TYPE || element.scrollHeight <= element.clientHeight) return size;
  }
}

/**
 * @param {App} app
 * @param {Pictures} pictures
 * @param {() => boolean} isTelling whether the step's question is yet to come
 * @returns {Part}
 */
export function slide(app, pictures, isTelling) {
  const { tour, setup } = app;
  const words = html("div", { class: "prose" });
  const reply = html("div", { class: "prose reply" });
  const caption = html("div", { class: "caption", "data-testid": "caption", role: "status" });
  const live = html("div", { class: "live" });
  const chartPlace = html("div", { class: "chart-place" });
  const element = html("div", { class: "slide" }, caption, live, chartPlace);
  listenToTerms(app, element);
  const [newStop, newWords, newScreen, newFrame] = [watcher(), watcher(), watcher(), watcher()];
  /** @type {Part[]} */
  let parts = [];
  let typeSize = LARGEST_TYPE;

  function replaceParts() {
    const choices = guesses(app);
    const settings = tour.show
      ? [declaredParts(app)]
      : [controls(app, setup.controls), actions(app, setup.actions), readouts(app)];
    const rest = [sentence(app), ...settings];
    parts = [choices, ...rest];
    caption.replaceChildren(words, choices.element, reply);
    live.replaceChildren(...rest.map((part) => part.element));
  }

  function replaceWords() {
    const { state, reason } = tour.work;
    words.replaceChildren(...captionOf(app, isTelling()));
    setProse(app, reply, state === "open" ? reason : (tour.step?.then ?? NO_TEXT));
    set(reply, { "data-wrong": state === "open" });
    set(element, { "data-telling": isTelling() });
    show(caption, words.childElementCount > 0);
  }

  function draw() {
    if (newStop(tour.stop, tour.work)) replaceParts();
    const { state, reason } = tour.work;
    const progress = [state, reason.html, isTelling(), hidesAnswer(app), proofLine(app).text.html];
    const hasNewWords = newWords(tour.stop, ...progress);
    if (hasNewWords) replaceWords();
    // Until the answer is revealed, the board is all that there is to see.
    pictures.placeSmall(tour.show?.small ? chartPlace : null, { boardFirst: hidesAnswer(app) });
    for (const part of parts) part.draw();
    const hasNewScreen = newScreen(innerWidth, innerHeight);
    if (hasNewWords || hasNewScreen) typeSize = fitType(element, LARGEST_TYPE);
    // Within a slide the type only shrinks, so that it does not jump about with the numbers.
    else if (!app.sync.draft && newFrame(app.sync.frame)) typeSize = fitType(element, typeSize);
  }

  return { element, draw };
}
