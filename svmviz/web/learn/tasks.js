// The box with what a step or an exercise asks, the controls for it, and what is said back.
/** @import { App } from "../app.js" */
/** @import { Paragraphs, Part } from "../types.js" */
import { button, html, set, show, watcher } from "../dom.js";
import { asParagraph, ledBy, NO_TEXT, phrase, spokenName, verbatim } from "../texts.js";
import { actions, controls } from "../ui/controls.js";
import { inspector } from "../ui/inspector.js";
import { readouts } from "../ui/readouts.js";
import { prose } from "../ui/terms.js";

const LETTERS = "ABCDEFGH";
const CHANGED_SINCE = "That was about the board as it was then. You have changed it since.";

/**
 * The controls and the numbers that the open stop declares.
 * @param {App} app
 * @returns {Part}
 */
export function declaredParts(app) {
  const { setup, tour } = app;
  const element = html("div", { class: "declared" });
  const changed = watcher();
  /** @type {Part[]} */
  let parts = [];

  function draw() {
    const { controls: declared = [], numbers = [], tools = [] } = tour.show ?? {};
    // Until an exercise is done by hand, the board shows nothing that a control could change.
    const names = tour.problem?.answers && tour.work.state === "open" ? [] : declared;
    const canType = tools.includes("type");
    if (changed(String(names), canType)) {
      const settings = setup.controls.filter(({ path }) => names.includes(path));
      const buttons = [...setup.actions, ...setup.scenes].filter(({ name }) =>
        names.includes(name),
      );
      parts = [controls(app, settings), actions(app, buttons), readouts(app)];
      if (canType) parts.unshift(inspector(app));
      element.replaceChildren(...parts.map((part) => part.element));
    }
    // Their room is kept while the first frame is on its way.
    element.style.setProperty(
      "--awaited-numbers",
      String(app.sync.freshFrame ? 0 : numbers.length),
    );
    for (const part of parts) part.draw();
  }

  return { element, draw };
}

/**
 * A step's answers to choose from. Once it is settled, only the right one stays.
 * @param {App} app
 * @returns {Part}
 */
export function guesses({ tour }) {
  const all = tour.step?.guesses ?? [];
  const buttons = all.map(({ text }, k) => {
    const attributes = {
      class: "guess",
      "aria-label": spokenName(text) && `${LETTERS[k]} ${text.plain}`,
    };
    return button(attributes, () => tour.guess(k), html("b", {}, LETTERS[k]), phrase(text));
  });

  function draw() {
    const { state, reason } = tour.work;
    for (const [k, { fault }] of all.entries()) {
      const isWrong = fault.html !== "";
      const isChosen = isWrong ? fault.html === reason.html : state !== "open";
      show(buttons[k], state === "open" || !isWrong);
      set(buttons[k], { "aria-pressed": isChosen, "data-wrong": isChosen && isWrong ? "" : null });
    }
  }

  return { element: html("div", { class: "guesses" }, ...buttons), draw };
}

/** What is said back. @param {App} app */
function feedback(app) {
  const element = html("div", { class: "feedback", role: "status", "data-testid": "feedback" });
  const changed = watcher();

  /** @param {Record<"good" | "bad" | "note", Paragraphs>} texts by their kind */
  function say(texts) {
    if (!changed(...Object.values(texts).map((text) => text.html))) return;
    const said = Object.entries(texts).filter(([, text]) => text.html);
    element.replaceChildren(
      ...said.map(([kind, text]) => html("div", { class: kind }, ...prose(app, text))),
    );
  }

  return { element, say };
}

const notYet = (/** @type {Paragraphs} */ reason) => ledBy("Not yet.", reason);

/** Nothing for a brief wait, so that it does not flash by. @param {App} app */
function checking({ tour, sync }) {
  return tour.awaitsVerdict && (sync.late || sync.working) ? "Checking your answer…" : "";
}

/**
 * Show one button in place of another, and hand the focus over.
 * @param {HTMLElement} element
 * @param {boolean} isVisible
 * @param {HTMLElement} heir
 */
function showOrPassFocus(element, isVisible, heir) {
  if (!isVisible && element.matches(":focus")) heir.focus({ preventScroll: true });
  show(element, isVisible);
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function stepTask(app) {
  const { tour } = app;
  const step = tour.guide.steps[tour.index];
  const [declared, choices, reply] = [declaredParts(app), guesses(app), feedback(app)];
  const showMe = button({ class: "plain" }, () => tour.showSolution(), "Show me");
  const again = button({ class: "plain" }, () => tour.restart(), "Start again");
  const element = html(
    "div",
    { class: "task" },
    html("div", { class: "ask", "data-testid": "instruction" }, ...prose(app, step.ask)),
    choices.element,
    declared.element,
    reply.element,
    html("div", { class: "row helps" }, showMe, again),
  );

  function draw() {
    const { state, reason, scene } = tour.work;
    show(again, state !== "open" || scene !== undefined || app.store.history.past.length > 0);
    showOrPassFocus(showMe, state === "open" && !step.guesses.length, again);
    choices.draw();
    declared.draw();
    // In a drag the words must keep still.
    if (app.sync.draft) return;
    const { hasLeftTheResult } = tour;
    const isTicked = state === "done" && !hasLeftTheResult;
    const conclusion = {
      html: step.then.html + asParagraph(hasLeftTheResult ? CHANGED_SINCE : "").html,
    };
    reply.say({
      good: isTicked ? ledBy("✓", step.then) : NO_TEXT,
      bad: notYet(reason),
      note: state === "open" || isTicked ? asParagraph(checking(app)) : conclusion,
    });
  }

  return { element, draw };
}

/**
 * The boxes of an exercise that is done by hand.
 * @param {App} app
 * @returns {Part}
 */
function answerBoxes({ tour }) {
  const names = Object.keys(tour.problem?.answers ?? {});
  const labelOf = (/** @type {string} */ name) => tour.problem?.labels[name] ?? verbatim(name);
  const boxes = names.map((name) =>
    html("input", {
      type: "text",
      name,
      "aria-label": `${labelOf(name).plain} =`,
      autocomplete: "off",
      maxlength: 40,
    }),
  );
  const element = html(
    "div",
    { class: "answers", hidden: names.length ? null : "" },
    ...boxes.map((box) =>
      html("label", {}, html("span", {}, phrase(labelOf(box.name)), " ="), box),
    ),
    html("p", { class: "hint" }, "Fractions such as 3/4, or decimals to three significant digits."),
  );
  element.oninput = () => {
    for (const { name, value } of boxes) tour.work.answers[name] = value;
    tour.retyped();
  };
  const newAnswers = watcher();

  function draw() {
    const { answers } = tour.work;
    if (newAnswers(answers)) for (const box of boxes) box.value = answers[box.name] ?? "";
  }

  return { element, draw };
}

/** What to say of a right answer. @param {App["tour"]} tour */
function praise({ work, problem, exercise, isForMarks }) {
  if (work.state !== "done") return "";
  if (!work.sawSolution) return "✓ That is right.";
  if (isForMarks) return "That is right, but you have seen the solution, so it gets no marks.";
  const hasOtherNumbers = problem?.answers && (exercise?.problems.length ?? 0) > 1;
  const remedy = hasOtherNumbers ? "try another" : "start again";
  return `That is right, but you have seen the solution. To have it count, ${remedy}.`;
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function exerciseTask(app) {
  const { tour } = app;
  const { hint, problems } = tour.guide.exercises[tour.index];
  const [declared, answers, reply] = [declaredParts(app), answerBoxes(app), feedback(app)];
  let wantsHint = false;
  const askForHint = () => {
    wantsHint = true;
    app.redraw();
  };
  const check = button({ class: "primary" }, () => tour.check(), "Check");
  const hinter = button({ class: "plain" }, askForHint, "Hint");
  const price = tour.isForMarks ? ", for no marks" : "";
  const shower = button({ class: "plain" }, () => tour.showSolution(), `Show a solution${price}`);
  const again = button({ class: "plain" }, () => tour.restart(), "Start again");
  const another = button(
    { class: "plain" },
    () => tour.restart((tour.work.variant + 1) % problems.length),
    "Another",
  );
  answers.element.onkeydown = (event) => {
    if (event.key === "Enter") tour.check();
  };
  const element = html(
    "div",
    { class: "task" },
    answers.element,
    declared.element,
    reply.element,
    html("div", { class: "row" }, check, hinter, shower, again, problems.length > 1 ? another : ""),
  );

  function draw() {
    const { state, misses, reason } = tour.work;
    // With no hint to read first, the solution is offered from the start.
    const isHinting = state === "open" && (wantsHint || misses > 1 || !hint.html);
    // On a sheet, a solution could only take away the marks of an exercise that is done.
    const mayShow = Boolean(tour.problem?.solution) && !tour.isMarkedRight;
    showOrPassFocus(shower, isHinting && mayShow, check);
    showOrPassFocus(hinter, state === "open" && !isHinting, check);
    answers.draw();
    declared.draw();
    let note = isHinting ? ledBy("Hint:", hint) : NO_TEXT;
    if (state === "shown") note = asParagraph("Here is one solution. It does not count as solved.");
    if (checking(app)) note = asParagraph(checking(app));
    reply.say({ good: asParagraph(reason.html ? "" : praise(tour)), bad: notYet(reason), note });
  }

  return { element, draw };
}

/**
 * How the solution is found, once the exercise is solved or given up.
 * @param {App} app
 * @returns {Part}
 */
export function working(app) {
  const { tour } = app;
  const title = html(
    "h3",
    {},
    tour.problem?.answers ? "The working" : "The working of one solution",
  );
  const element = html("div", { class: "prose working", "data-testid": "working" });
  const changed = watcher();

  function draw() {
    const isDue = tour.work.state !== "open" && Boolean(tour.problem?.working.html);
    if (!changed(isDue)) return;
    show(element, isDue);
    element.replaceChildren(
      ...(isDue ? [title, ...prose(app, tour.problem?.working ?? NO_TEXT)] : []),
    );
  }

  return { element, draw };
}
