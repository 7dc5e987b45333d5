// Presenter mode. A clicker reveals the layers one by one, then asks and answers each step.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
/** @import { Pictures } from "../ui/pictures.js" */
import { button, html, setText, show } from "../dom.js";
import { proofLine } from "../learn/proof.js";
import { freshWork } from "../learn/work.js";
import { mode } from "../state/mode.js";
import { enterFullscreen, leaveFullscreen } from "../ui/fullscreen.js";
import { layerMark } from "../ui/key.js";
import { largePictureList } from "../ui/picture-lists.js";
import { closeCurtain, openCurtain } from "./curtain.js";
import { concealAll, hidesAnswer, NUMBERS } from "./reveal.js";
import { slide, tellsBeforeAsking } from "./slide.js";
import { stepCode } from "./step-code.js";

const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACKWARD = ["PageUp", "ArrowLeft", "ArrowUp"];

/**
 * @param {App} app
 * @param {boolean} presenting
 */
export function present(app, presenting) {
  if (mode.presenting === presenting) return;
  mode.presenting = presenting;
  arrival = null;
  openCurtain();
  if (presenting) enterFullscreen(document.documentElement);
  else leaveFullscreen();
  // Between two lessons, the last one's board has gone already.
  if (!app.signal.aborted) app.rebuild();
}

/**
 * A change of page, by the clicker or by the browser's history, happens behind the curtain.
 * @param {App} app
 */
function coverPageChanges(app) {
  const here = location.pathname;
  const changed = () => {
    if (!mode.presenting) return;
    const name = app.backend.pageInAddress;
    const lessons = app.setup.site.routes.flatMap((route) => route.lessons);
    const lesson = lessons.find((other) => other.name === name);
    if (location.pathname === here) openCurtain();
    else if (lesson) closeCurtain(lesson.title, app.palette, () => present(app, false));
    else present(app, false);
  };
  addEventListener("popstate", changed, { signal: app.signal });
  // Streamlit may hear of the change first, and take the board away before we do.
  app.signal.addEventListener("abort", changed);
}

/** @type {"start" | "end" | null} where to open the lesson that a clicker is on its way to */
let arrival = null;

/**
 * @param {App} app
 * @param {Pictures} pictures
 * @returns {Part}
 */
export function presenter(app, pictures) {
  const { tour, setup } = app;
  const { previous, next } = tour.guide;
  /** What follows the layers. */
  const slides = tour.stops.filter(({ kind }) => ["step", "proof", "scene"].includes(kind));
  const card = tour.route.lessons.find(({ name }) => name === tour.lesson);
  /** The free board has more than a shortened lesson explains, so the clicker passes it over. */
  const first = card?.is_whole === false && slides.length && (arrival || tour.isLearning) ? 0 : -1;
  const place = () => (tour.stop ? slides.indexOf(tour.stop) : -1);
  const layers = () => [
    ...setup.layers
      .filter((layer) => layerMark(app, layer) && !app.scene.hidden.includes(layer.name))
      .map(({ name }) => name),
    NUMBERS,
  ];

  /** Free play and the lecturer's scenes are revealed layer by layer. */
  const hasLayers = () => tour.kind === "free" || tour.kind === "scene";
  let hasEnded = false;
  let hasAsked = false;
  const isTelling = () => tellsBeforeAsking(app) && !hasAsked && tour.work.state === "open";

  /** @param {number} position in `slides`, with −1 for the layers */
  function goTo(position) {
    if (position < first) {
      if (previous) turnTo(previous, "end");
    } else if (position >= slides.length) {
      if (next) turnTo(next, "start");
      else markEnd(true);
    } else {
      hasAsked = false;
      if (position < 0) tour.explore();
      else tour.open(slides[position], freshWork());
      if (tour.ownScene) concealAll(app);
      else app.conceal([]);
    }
  }

  /**
   * @param {string} lesson
   * @param {"start" | "end"} where
   */
  function turnTo(lesson, where) {
    arrival = where;
    app.go(lesson);
  }

  /** @param {boolean} ended */
  function markEnd(ended) {
    hasEnded = ended;
    app.redraw();
  }

  /** @param {boolean} asked */
  function markAsked(asked) {
    hasAsked = asked;
    app.redraw();
  }

  function forward() {
    const isReady = app.sync.freshFrame || app.sync.refusal || tour.step;
    if (!isReady || arrival || hasEnded) return;
    const hidden = layers().find((name) => app.concealed.includes(name));
    const line = proofLine(app);
    if (hidden)
      app.conceal(hidden === NUMBERS ? [] : app.concealed.filter((name) => name !== hidden));
    else if (isTelling()) markAsked(true);
    else if (tour.step && tour.work.state === "open") tour.showSolution();
    else if (line.number + 1 < line.count) tour.showLine(line.number + 1);
    else goTo(place() + 1);
  }

  function backward() {
    if (arrival) return;
    const shown = layers().findLast((name) => !app.concealed.includes(name));
    if (hasEnded) markEnd(false);
    else if (hasLayers() && shown) app.conceal([...app.concealed, shown]);
    else if (tour.step && tour.work.state !== "open") tour.restart();
    else if (tellsBeforeAsking(app) && hasAsked) markAsked(false);
    else if (tour.kind === "proof" && tour.line > 0) tour.showLine(tour.line - 1);
    else goTo(place() - 1);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const isOwn = target.matches?.(
      event.key === " " ? "input, select, button" : "input[type=text], select",
    );
    if (event.ctrlKey || event.metaKey || event.altKey || (isOwn && !event.key.startsWith("Page")))
      return;
    const isCodeKey = event.key.toLowerCase() === "q";
    if (code.isOpen()) code.close();
    else if (isCodeKey) code.open();
    else if (FORWARD.includes(event.key)) forward();
    else if (BACKWARD.includes(event.key)) backward();
    else if (event.key === "Escape") present(app, false);
    else if (event.key !== "F5") return; // a clicker's “start the show”, which would reload
    event.preventDefault();
    event.stopPropagation();
  }

  const code = stepCode(app);
  const options = { capture: true, signal: app.signal };
  addEventListener("keydown", press, options);
  addEventListener(
    "fullscreenchange",
    () => document.fullscreenElement || present(app, false),
    options,
  );
  coverPageChanges(app);
  if (arrival) goTo(arrival === "end" ? slides.length - 1 : first);
  else if (place() < 0 && !tour.exercise) goTo(first);
  if (hasLayers()) concealAll(app);
  arrival = null;

  const counter = html("span", { class: "hint" });
  const words = slide(app, pictures, isTelling);
  const list = largePictureList(app, pictures);
  // With the focus, the list would take the clicker's arrow keys.
  list.element.addEventListener("change", () => list.element.blur());
  const bar = html(
    "div",
    { class: "row clicker" },
    list.element,
    counter,
    button({ "aria-label": "Back" }, backward, "‹"),
    button({ "aria-label": "Onward" }, forward, "›"),
    button({ title: "A QR code that leads to this step (Q)" }, code.open, "Code"),
    button({}, () => present(app, false), "Leave"),
  );
  const ending = html(
    "div",
    { class: "ending", "data-testid": "ending", role: "status", hidden: "" },
    html("h2", {}, card ? "The end of the course" : "The end of this lesson"),
    html("p", {}, "Go back with Page Up, or leave with Esc."),
  );
  let isOnScreen = false;

  function draw() {
    if (!isOnScreen) openCurtain();
    isOnScreen = true;
    words.draw();
    list.draw();
    show(list.element, hasLayers() && !hidesAnswer(app) && pictures.names.length > 1);
    show(ending, hasEnded);
    setText(counter, hasEnded ? "" : `${place() - first + 1} of ${slides.length - first}`);
  }

  const element = html("div", { class: "presenter" }, html("h1", {}, setup.title), words.element);
  element.append(ending, bar, code.element);
  return { element, draw };
}
