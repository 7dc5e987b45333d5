// For each kind of stop: its text, which is always there, and the parts that it has while it is open.
/** @import { App } from "../app.js" */
/** @import { Part, SummarySection } from "../types.js" */
/** @import { Stop } from "./stops.js" */
import { button, html, watcher } from "../dom.js";
import { answerButton } from "../present/reveal.js";
import { heading, NO_TEXT, phrase, spokenName } from "../texts.js";
import { actions, controls } from "../ui/controls.js";
import { readouts } from "../ui/readouts.js";
import { sentence } from "../ui/sentence.js";
import { prose } from "../ui/terms.js";
import { ending } from "./ending.js";
import { proofLines } from "./proof.js";
import { exerciseTask, stepTask, working } from "./tasks.js";

/** @type {(element: HTMLElement) => Part} */
const still = (element) => ({ element, draw() {} });
/** @type {(...children: (Node | string)[]) => HTMLElement} */
const column = (...children) => html("div", { class: "prose" }, ...children);

/**
 * @param {App} app
 * @param {SummarySection} section
 * @param {number} position
 */
function textSection(app, { title, body, audience }, position) {
  const text = html("div", {}, ...prose(app, body));
  if (audience === "everyone") return position ? html("div", {}, heading("h3", title), text) : text;
  const kind = audience === "deeper" ? "Going deeper" : "A correction to the texts";
  const summary = html("summary", {}, html("span", { class: "deeper" }, kind));
  summary.append(phrase(title));
  if (spokenName(title)) summary.ariaLabel = `${kind} ${title.plain}`;
  return html("details", {}, summary, text);
}

/**
 * @param {App} app
 * @param {(section: SummarySection) => boolean} belongs
 */
function textSections(app, belongs) {
  const sections = app.tour.guide.sections.filter(belongs);
  return sections.map((section, position) => textSection(app, section, position));
}

/**
 * An exercise's text changes with its variant.
 * @param {App} app
 * @param {Stop} stop
 * @returns {Part}
 */
function problemText(app, stop) {
  const { problems, student } = app.tour.guide.exercises[stop.index];
  const whose = student ? html("p", { class: "hint" }, `With the numbers for “${student}”`) : "";
  const element = column(whose, ...prose(app, problems[0].text));
  const changed = watcher();

  function draw() {
    const text = app.tour.problem?.text ?? NO_TEXT;
    if (changed(text)) element.replaceChildren(whose, ...prose(app, text));
  }

  return { element, draw };
}

/**
 * @param {App} app
 * @param {Stop} stop
 * @returns {Part}
 */
export function bodyOf(app, stop) {
  const { steps, proof, scenes } = app.tour.guide;
  switch (stop.kind) {
    case "step":
      return still(column(...prose(app, steps[stop.index].text)));
    case "summary":
      return still(column(...textSections(app, ({ audience }) => audience !== "correction")));
    case "proof":
      return still(column(...prose(app, proof?.claim ?? NO_TEXT)));
    case "scene":
      return still(column(html("p", {}, scenes[stop.index].caption)));
    case "exercise":
      return problemText(app, stop);
    case "end":
      return still(
        column(...ending(app), ...textSections(app, ({ audience }) => audience === "correction")),
      );
  }
}

/**
 * Back to the last stop, or on to the next.
 * @param {App} app
 * @returns {Part}
 */
function onward({ tour }) {
  const place = tour.stop ? tour.stops.indexOf(tour.stop) : 0;
  const back = button({ class: "plain" }, () => tour.open(tour.stops[place - 1]), "Back");
  const next = button({ class: "next" }, () => tour.open(tour.stops[place + 1]), "Next");
  const hasTask = Boolean(tour.step ?? tour.exercise) || tour.kind === "proof";
  return {
    element: html("div", { class: "row onward" }, place > 0 ? back : "", next),
    draw() {
      next.classList.toggle("primary", !hasTask || tour.work.state !== "open");
    },
  };
}

/**
 * The parts of the stop that is open.
 * @param {App} app
 * @param {HTMLElement} chartPlace where a second picture goes, if it is not pinned
 * @returns {Part[]}
 */
export function liveParts(app, chartPlace) {
  const { tour, setup } = app;
  const chart = still(chartPlace);
  switch (tour.stop?.kind) {
    case "step":
      return [sentence(app), chart, stepTask(app), onward(app)];
    case "exercise":
      return [sentence(app), chart, exerciseTask(app), working(app), onward(app)];
    case "proof":
      return [proofLines(app), onward(app)];
    case "scene": {
      const again = button({ class: "plain" }, () => tour.restart(), "Start again");
      const settings = [controls(app, setup.controls), actions(app, setup.actions)];
      const numbers = [readouts(app), chart, still(again)];
      return [answerButton(app), sentence(app), ...settings, ...numbers, onward(app)];
    }
    case "summary":
      return [onward(app)];
    default:
      return [];
  }
}
