// The words and the controls beside the presenter's picture.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
/** @import { Pictures } from "../ui/pictures.js" */
import { html, show, watcher } from "../dom.js";
import { proofLine } from "../learn/proof.js";
import { inline, paragraphs } from "../learn/prose.js";
import { declaredParts, guesses } from "../learn/tasks.js";
import { listenToTerms } from "../learn/terms.js";
import { isNarrow } from "../state/mode.js";
import { actions, controls } from "../ui/controls.js";
import { readouts } from "../ui/readouts.js";
import { sentence } from "../ui/sentence.js";
import { hidesAnswer } from "./reveal.js";

const [LARGEST_TYPE, SMALLEST_TYPE] = [22, 14];

/**
 * @param {App} app
 * @returns {HTMLElement[]}
 */
function captionOf(app) {
  const { step, ownScene, problem, exercise, kind, work, guide } = app.tour;
  const title = (/** @type {string} */ text) => html("h2", {}, ...inline(app, text));
  const stressed = (/** @type {string} */ text) =>
    html("p", { class: "ask" }, ...inline(app, text));
  if (ownScene) return [html("h2", {}, ownScene.title), html("p", {}, ownScene.caption)];
  if (exercise && problem) return [title(exercise.title), ...paragraphs(app, problem.text)];
  if (kind === "proof" && guide.proof) {
    const line = paragraphs(app, proofLine(app).text);
    return [title(guide.proof.title), stressed(guide.proof.claim), ...line];
  }
  if (!step) return hidesAnswer(app) ? paragraphs(app, app.setup.summary) : [];
  const text = work.state === "open" ? paragraphs(app, step.text) : [];
  return [title(step.title), ...text, stressed(step.ask)];
}

/** The largest type at which all of a slide fits. @param {HTMLElement} element */
function fitType(element) {
  for (let size = LARGEST_TYPE; size >= SMALLEST_TYPE; size--) {
    element.style.setProperty("--type", `${size}px`);
    if (element.scrollHeight <= element.clientHeight) return;
  }
}

/**
 * @param {App} app
 * @param {Pictures} pictures
 * @returns {Part}
 */
export function slide(app, pictures) {
  const { tour, setup } = app;
  const words = html("div", { class: "prose" });
  const conclusion = html("div", { class: "prose" });
  const caption = html("div", { class: "caption", "data-testid": "caption", role: "status" });
  const live = html("div", { class: "live" });
  const chartPlace = html("div", { class: "chart-place" });
  const element = html("div", { class: "slide" }, caption, live, chartPlace);
  listenToTerms(app, element);
  const [newStop, newWords, newRoom] = [watcher(), watcher(), watcher()];
  /** @type {Part[]} */
  let parts = [];

  function draw() {
    if (newStop(tour.stop, tour.work)) {
      const choices = guesses(app);
      const everything = () => [
        controls(app, setup.controls),
        actions(app, setup.actions),
        readouts(app),
      ];
      const rest = [sentence(app), ...(tour.show ? [declaredParts(app)] : everything())];
      parts = [choices, ...rest];
      caption.replaceChildren(words, choices.element, conclusion);
      live.replaceChildren(...rest.map((part) => part.element));
    }
    const { state } = tour.work;
    const hasNewWords = newWords(tour.stop, state, hidesAnswer(app), proofLine(app).text);
    if (hasNewWords) {
      words.replaceChildren(...captionOf(app));
      conclusion.replaceChildren(
        ...paragraphs(app, state === "open" ? "" : (tour.step?.then ?? "")),
      );
      show(caption, words.childElementCount > 0);
    }
    // Until the answer is revealed, the board is all that there is to see.
    const parent = tour.show && !isNarrow() ? pictures.element : chartPlace;
    pictures.placeSmall(parent, { boardFirst: hidesAnswer(app) });
    for (const part of parts) part.draw();
    const frame = app.sync.freshFrame;
    const room = [innerWidth, innerHeight, frame?.readouts.length, pictures.smallName];
    const hasNewRoom = newRoom(...room, Boolean(frame?.sentence));
    if (hasNewWords || hasNewRoom) fitType(element);
  }

  return { element, draw };
}
