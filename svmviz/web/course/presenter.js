// Presenter mode. A clicker reveals the layers one by one, then asks and answers each step.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, html, setText, show, watcher } from "../dom.js";
import { mode } from "../state/mode.js";
import { enterFullscreen, leaveFullscreen } from "../ui/fullscreen.js";
import { layerMark } from "../ui/key.js";
import { closeCurtain, openCurtain } from "./curtain.js";
import { paragraph, prose } from "./prose.js";
import { concealAll, hidesAnswer, NUMBERS } from "./reveal.js";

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
    const name = location.pathname.slice(app.sync.component.data.base.length + 1) || "start";
    const lesson = app.tour.guide.lessons.find((other) => other.name === name);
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
 * @returns {Part}
 */
export function presenter(app) {
  const { tour, setup } = app;
  const { steps, scenes, proof, previous, next } = tour.guide;
  /** @type {[import("./tour.js").Kind, number][]} what follows the layers */
  const slides = [...steps.keys()].map((k) => ["step", k]);
  if (proof) slides.push(["proof", 0]);
  for (const k of scenes.keys()) slides.push(["scene", k]);
  const place = () =>
    slides.findIndex(([kind, k]) => kind === tour.kind && (kind === "proof" || k === tour.index));
  const layers = () => [
    ...setup.layers
      .filter((layer) => layerMark(app, layer) && !app.scene.hidden.includes(layer.name))
      .map(({ name }) => name),
    NUMBERS,
  ];

  /** Free play and the lecturer's scenes are revealed layer by layer. */
  const hasLayers = () => tour.kind === "free" || tour.kind === "scene";
  let hasEnded = false;

  /** @param {number} position in `slides`, with −1 for the layers */
  function goTo(position) {
    if (position < -1) {
      if (previous) turnTo(previous, "end");
    } else if (position >= slides.length) {
      if (next) turnTo(next, "start");
      else markEnd(true);
    } else {
      tour.open(...(slides[position] ?? ["free", 0]));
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

  function forward() {
    if (!(app.sync.frame || app.sync.refusal) || tour.isWaiting || arrival || hasEnded) return;
    const hidden = layers().find((name) => app.concealed.includes(name));
    if (hidden)
      app.conceal(hidden === NUMBERS ? [] : app.concealed.filter((name) => name !== hidden));
    else if (tour.step && tour.state === "open") tour.solve("shown");
    else if (tour.kind === "proof" && tour.index + 1 < tour.count)
      tour.open("proof", tour.index + 1);
    else goTo(place() + 1);
  }

  function backward() {
    if (arrival) return;
    const shown = layers().findLast((name) => !app.concealed.includes(name));
    if (hasEnded) markEnd(false);
    else if (hasLayers() && shown) app.conceal([...app.concealed, shown]);
    else if (tour.step && tour.state !== "open") tour.open("step", tour.index);
    else if (tour.kind === "proof" && tour.index > 0) tour.open("proof", tour.index - 1);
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
    if (FORWARD.includes(event.key)) forward();
    else if (BACKWARD.includes(event.key)) backward();
    else if (event.key === "Escape") present(app, false);
    else if (event.key !== "F5") return; // a clicker's “start the show”, which would reload
    event.preventDefault();
    event.stopPropagation();
  }

  const options = { capture: true, signal: app.signal };
  addEventListener("keydown", press, options);
  addEventListener(
    "fullscreenchange",
    () => document.fullscreenElement || present(app, false),
    options,
  );
  coverPageChanges(app);
  if (arrival) goTo(arrival === "end" ? slides.length - 1 : -1);
  if (hasLayers()) concealAll(app);
  arrival = null;

  const [caption, counter] = [
    html("div", { class: "caption", "data-testid": "caption", role: "status" }),
    html("span", { class: "hint" }),
  ];
  const bar = html(
    "div",
    { class: "row clicker" },
    counter,
    button({ "aria-label": "Back" }, backward, "‹"),
    button({ "aria-label": "Onward" }, forward, "›"),
    button({}, () => present(app, false), "Leave"),
  );
  const isInCourse = tour.guide.lessons.some(({ name }) => name === tour.lesson);
  const ending = html(
    "div",
    { class: "ending", "data-testid": "ending", role: "status", hidden: "" },
    html("h2", {}, isInCourse ? "The end of the course" : "The end of this lesson"),
    html("p", {}, "Go back with Page Up, or leave with Esc."),
  );
  const changed = watcher();
  let isOnScreen = false;

  function lines() {
    const { step, ownScene, problem, state } = tour;
    const title = (/** @type {(Node | string)[]} */ ...text) => html("h2", {}, ...text);
    if (ownScene) return [title(ownScene.title), html("p", {}, ownScene.caption)];
    if (problem) return [paragraph(problem.text)];
    if (tour.kind === "proof")
      return [
        title(proof?.title ?? ""),
        paragraph(proof?.claim ?? "", "ask"),
        paragraph(app.sync.frame?.proof?.[Math.min(tour.index, tour.count - 1)] ?? ""),
      ];
    if (!step) return hidesAnswer(app) ? [paragraph(setup.summary)] : [];
    const guesses = step.guesses.filter(({ fault }) => state === "open" || !fault);
    const choices = guesses
      .map(({ text }) => `${state === "open" ? "□" : "✓"}\u00a0${text}`)
      .join("\u2003\u2003");
    const texts =
      state === "open"
        ? [paragraph(step.text), paragraph(step.ask, "ask"), paragraph(choices)]
        : [paragraph(choices ? step.ask : ""), paragraph(choices, "ask"), paragraph(step.then)];
    return [title(...prose(step.title)), ...texts];
  }

  function draw() {
    if (!isOnScreen) openCurtain();
    isOnScreen = true;
    const hidesNumbers = hidesAnswer(app);
    if (changed(tour.kind, tour.index, tour.state, hidesNumbers, ...(app.sync.frame?.proof ?? [])))
      caption.replaceChildren(...lines());
    show(caption, caption.childElementCount > 0);
    show(ending, hasEnded);
    setText(counter, hasEnded ? "" : `${place() + 2} of ${slides.length + 1}`);
  }

  return { element: html("div", { class: "presenter" }, ending, bar, caption), draw };
}
