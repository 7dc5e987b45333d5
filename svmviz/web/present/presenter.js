// Presenter mode. A clicker reveals the layers one by one, then asks and answers each step.
/** @import { App } from "../app.js" */
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
/** @import { Pictures } from "../ui/pictures.js" */
import { button, html, setText, show } from "../dom.js";
import { proofLine } from "../learn/proof.js";
import { NUMBERS } from "../state/concealment.js";
import { mode } from "../state/mode.js";
import { freshWork } from "../state/work.js";
import { enterFullscreen, leaveFullscreen } from "../ui/fullscreen.js";
import { layerMark } from "../ui/key.js";
import { largePictureList } from "../ui/picture-lists.js";
import { closeCurtain, openCurtain } from "./curtain.js";
import { slide, tellsBeforeAsking } from "./slide.js";
import { stepCode } from "./step-code.js";

/** The position of the layers, which come before the first slide. */
const FREE_BOARD = -1;
const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACKWARD = ["PageUp", "ArrowLeft", "ArrowUp"];

/**
 * @param {Needs<"signal" | "navigation">} needs
 * @param {boolean} presenting
 */
export function present({ signal, navigation }, presenting) {
  if (mode.presenting === presenting) return;
  mode.presenting = presenting;
  arrival = null;
  openCurtain();
  if (presenting) enterFullscreen(document.documentElement);
  else leaveFullscreen();
  // Between two lessons, the last one's board has gone already.
  if (!signal.aborted) navigation.rebuild();
}

/**
 * A change of page, by the clicker or by the browser's history, happens behind the curtain.
 * @param {Needs<"setup" | "signal" | "styling" | "navigation">} needs
 */
function coverPageChanges(needs) {
  const { setup, signal, styling, navigation } = needs;
  const here = location.pathname;
  const changed = () => {
    if (!mode.presenting) return;
    const name = navigation.pageInAddress;
    const lessons = setup.site.routes.flatMap((route) => route.lessons);
    const lesson = lessons.find((other) => other.name === name);
    if (location.pathname === here) openCurtain();
    else if (lesson) closeCurtain(lesson.title, styling.palette, () => present(needs, false));
    else present(needs, false);
  };
  addEventListener("popstate", changed, { signal });
  // Streamlit may hear of the change first, and take the board away before we do.
  signal.addEventListener("abort", changed);
}

/** @type {"start" | "end" | null} where to open the lesson that a clicker is on its way to */
let arrival = null;

/**
 * @param {App} app
 * @param {Pictures} pictures
 * @returns {Part}
 */
export function presenter(app, pictures) {
  const { setup, signal, redraw, scenes, sync, view, concealment, task, place, navigation } = app;
  const { previous, next } = place.guide;
  /** What follows the layers. */
  const slides = place.stops.filter(({ kind }) => ["step", "proof", "scene"].includes(kind));
  const card = navigation.route.lessons.find(({ name }) => name === navigation.lesson);
  // The free board has more than a shortened lesson explains, so the clicker passes it over.
  const isShortened = card?.is_whole === false && slides.length > 0;
  const beganOnFreeBoard = !arrival && !task.stop;
  const first = isShortened && !beganOnFreeBoard ? 0 : FREE_BOARD;
  const position = () => (task.stop ? slides.indexOf(task.stop) : FREE_BOARD);
  const layers = () => [
    ...setup.layers
      .filter(
        (layer) => layerMark(view.marks, layer) && !scenes.current.hidden.includes(layer.name),
      )
      .map(({ name }) => name),
    NUMBERS,
  ];

  /** Free play and the lecturer's scenes are revealed layer by layer. */
  const hasLayers = () => task.kind === "free" || task.kind === "scene";
  let hasEnded = false;
  let hasAsked = false;
  const isTelling = () => tellsBeforeAsking(app) && !hasAsked && task.work.state === "open";

  /** @param {number} wanted a position in `slides`, or `FREE_BOARD` */
  function goTo(wanted) {
    if (wanted < first) {
      if (previous) turnTo(previous, "end");
    } else if (wanted >= slides.length) {
      if (next) turnTo(next, "start");
      else markEnd(true);
    } else {
      hasAsked = false;
      if (wanted < 0) task.openOwnBoard();
      else task.open(slides[wanted], freshWork());
      if (task.kind === "scene") concealment.concealAll();
      else concealment.conceal([]);
    }
  }

  /**
   * @param {string} lesson
   * @param {"start" | "end"} where
   */
  function turnTo(lesson, where) {
    arrival = where;
    navigation.go(lesson);
  }

  /** @param {boolean} ended */
  function markEnd(ended) {
    hasEnded = ended;
    redraw();
  }

  /** @param {boolean} asked */
  function markAsked(asked) {
    hasAsked = asked;
    redraw();
  }

  function forward() {
    const isReady = sync.freshFrame || sync.refusal || task.step;
    if (!isReady || arrival || hasEnded) return;
    const hidden = layers().find((name) => concealment.concealed.includes(name));
    const line = proofLine(app);
    if (hidden)
      concealment.conceal(
        hidden === NUMBERS ? [] : concealment.concealed.filter((name) => name !== hidden),
      );
    else if (isTelling()) markAsked(true);
    else if (task.step && task.work.state === "open") task.showSolution();
    else if (line.number + 1 < line.count) task.showLine(line.number + 1);
    else goTo(position() + 1);
  }

  function backward() {
    if (arrival) return;
    const shown = layers().findLast((name) => !concealment.concealed.includes(name));
    if (hasEnded) markEnd(false);
    else if (hasLayers() && shown) concealment.conceal([...concealment.concealed, shown]);
    else if (task.step && task.work.state !== "open") task.restart();
    else if (tellsBeforeAsking(app) && hasAsked) markAsked(false);
    else if (task.kind === "proof" && task.line > 0) task.showLine(task.line - 1);
    else goTo(position() - 1);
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
  const options = { capture: true, signal };
  addEventListener("keydown", press, options);
  addEventListener(
    "fullscreenchange",
    () => document.fullscreenElement || present(app, false),
    options,
  );
  coverPageChanges(app);
  if (arrival) goTo(arrival === "end" ? slides.length - 1 : first);
  else if (position() < 0 && !task.exercise) goTo(first);
  if (hasLayers()) concealment.concealAll();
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
    show(list.element, hasLayers() && !concealment.hidesAnswer && pictures.names.length > 1);
    show(ending, hasEnded);
    setText(counter, hasEnded ? "" : `${position() - first + 1} of ${slides.length - first}`);
  }

  const element = html("div", { class: "presenter" }, html("h1", {}, setup.title), words.element);
  element.append(ending, bar, code.element);
  return { element, draw };
}
