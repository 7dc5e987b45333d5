// The body of the guide for each kind of task. `draw` brings a card up to date without rebuilding it.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, fill, html, set, show, watcher } from "../dom.js";
import { readProgress, writeProgress } from "../state/records.js";
import { paragraph, prose } from "./prose.js";

/** @param {string} title */
const heading = (title) => html("h2", { tabindex: -1 }, ...prose(title));

/**
 * Scrolls the card and never the page, which would move the board under a finger.
 * @param {HTMLElement} element
 */
function bringIntoCard({ offsetParent: card, offsetTop, offsetHeight }) {
  if (!card?.matches(".card")) return;
  const lowest = offsetTop + offsetHeight - card.clientHeight;
  card.scrollTop = Math.min(Math.max(card.scrollTop, lowest), offsetTop);
}

/** What the guide says back. */
function feedback() {
  const element = html("div", { class: "feedback", role: "status", "data-testid": "feedback" });
  const changed = watcher();
  return {
    element,
    /** @type {(good: string, bad: string, hint?: string) => void} */
    say(good, bad, hint = "") {
      if (!changed(good, bad, hint)) return;
      const lines = [
        good && paragraph(good, "good"),
        bad && paragraph(`Not yet. ${bad}`, "bad"),
        hint && paragraph(`Hint: ${hint}`),
      ];
      element.replaceChildren(...lines);
      if (good || bad) bringIntoCard(element);
    },
  };
}

/**
 * @param {App} app
 * @returns {Part}
 */
function stepCard({ tour }) {
  const step = tour.guide.steps[tour.index];
  const reply = feedback();
  const guesses = step.guesses.map(({ text }, k) =>
    button({ class: "guess" }, () => tour.guess(k), ...prose(text)),
  );
  const shower = button({}, () => tour.solve("shown"), "Show me");
  const again = button({}, () => tour.open("step", tour.index), "Reset");
  const element = html(
    "div",
    {},
    heading(step.title),
    paragraph(step.text),
    paragraph(step.ask, "ask"),
    ...guesses,
    reply.element,
    html("div", { class: "row" }, shower, again),
  );

  function draw() {
    const isOpen = tour.state === "open";
    for (const [k, { fault }] of step.guesses.entries()) {
      show(guesses[k], isOpen || !fault);
      set(guesses[k], { "aria-pressed": fault ? fault === tour.reason : !isOpen });
    }
    show(shower, isOpen && !guesses.length);
    reply.say(isOpen ? "" : `✓ ${step.then}`, tour.reason);
  }

  return { element, draw };
}

/**
 * @param {App} app
 * @returns {Part}
 */
function exerciseCard({ tour }) {
  const { title, hint, problems } = tour.guide.exercises[tour.index];
  const { text, answers } = problems[tour.variant];
  const reply = feedback();
  const boxes = Object.keys(answers ?? {}).map((name) =>
    html("input", { type: "text", name, autocomplete: "off", maxlength: 40 }),
  );
  const fields = boxes.map((box) =>
    html("label", {}, html("span", {}, ...prose(box.name), " ="), box),
  );
  let wantsHint = false;
  const hinter = button(
    {},
    () => {
      wantsHint = true;
      tour.app.redraw();
    },
    "Hint",
  );
  const shower = button({}, () => tour.solve("shown"), "Show a solution");
  const again = (/** @type {number} */ variant) => () =>
    tour.open("exercise", tour.index, variant % problems.length);
  const check = html("button", { type: "submit", class: "primary" }, "Check");
  const element = html(
    "form",
    {},
    heading(title),
    paragraph(text),
    ...(answers
      ? [
          html("div", { class: "answers" }, ...fields),
          html(
            "p",
            { class: "hint" },
            "Fractions such as 3/4, or decimals to three significant digits.",
          ),
        ]
      : []),
    html(
      "div",
      { class: "row" },
      check,
      button({}, again(tour.variant), "Reset"),
      problems.length > 1 ? button({}, again(tour.variant + 1), "Another") : "",
    ),
    reply.element,
    html("div", { class: "row" }, hinter, shower),
  );
  element.onsubmit = (event) => {
    event.preventDefault();
    tour.check();
  };
  element.oninput = () => {
    for (const { name, value } of boxes) tour.answers[name] = value;
    tour.retyped();
  };
  const newAnswers = watcher();

  function draw() {
    const { state, misses, reason } = tour;
    if (newAnswers(tour.answers)) for (const box of boxes) box.value = tour.answers[box.name] ?? "";
    const hinting = state !== "done" && (wantsHint || misses > 1);
    show(hinter, state === "open" && misses > 0 && !hinting);
    show(shower, state === "open" && hinting);
    const good = { open: "", done: "✓ That is right.", shown: "Here is one solution." }[state];
    reply.say(reason ? "" : good, reason, hinting ? hint : "");
  }

  return { element, draw };
}

/**
 * @param {App} app
 * @returns {Part}
 */
function proofCard(app) {
  const { tour } = app;
  const lines = html("ol", { class: "proof" });
  const mine = button({}, () => app.useMyPoints(), "Use my points");
  const element = html(
    "div",
    {},
    heading(tour.guide.proof?.title ?? ""),
    paragraph(tour.guide.proof?.claim ?? "", "ask"),
    html(
      "p",
      { class: "hint" },
      "It runs on your free-play points. Move them, and the lines follow.",
    ),
    mine,
    lines,
  );
  const [newTexts, newLine] = [watcher(), watcher()];

  function draw() {
    const texts = app.sync.frame?.proof ?? [];
    const items = fill(lines, texts.length, (k) =>
      html(
        "li",
        {},
        button({}, () => tour.open("proof", k)),
      ),
    );
    const current = Math.min(tour.index, texts.length - 1);
    if (newTexts(...texts))
      for (const [k, item] of items.entries()) item.children[0].replaceChildren(...prose(texts[k]));
    for (const [k, item] of items.entries())
      set(item.children[0], { "aria-current": k === current ? "step" : null });
    if (newLine(current) && current > 0) bringIntoCard(items[current]);
    show(mine, app.myPoints !== undefined);
  }

  return { element, draw };
}

/**
 * @param {App} app
 * @returns {Part}
 */
function sceneCard({ tour }) {
  const { title, caption } = tour.guide.scenes[tour.index];
  const again = button({}, () => tour.open("scene", tour.index), "Reset");
  return {
    element: html("div", {}, html("h2", { tabindex: -1 }, title), html("p", {}, caption), again),
    draw() {},
  };
}

/**
 * @param {App} app
 * @returns {Part}
 */
function progressCard(app) {
  const list = html("ol", { class: "progress" });
  const forget = button(
    {},
    () => {
      if (!confirm("Forget which steps and exercises you have done?")) return;
      writeProgress({});
      app.tour.done = [];
      app.redraw();
    },
    "Forget my progress",
  );
  const changed = watcher();

  function draw() {
    if (!changed(app.tour.done)) return;
    const progress = readProgress();
    const items = app.setup.guide.lessons.map(({ name, title }) => {
      const { done = [], of = 0 } = progress[name] ?? {};
      const tally = done.length ? (done.length >= of ? "✓" : `${done.length}/${of}`) : "";
      return html(
        "li",
        {},
        button({}, () => app.go(name), html("span", {}, title), tally),
      );
    });
    list.replaceChildren(...items);
  }

  const note = html("p", { class: "hint" }, "Kept in this browser only.");
  return { element: html("div", {}, heading("Your progress"), list, note, forget), draw };
}

export const CARDS = {
  step: stepCard,
  exercise: exerciseCard,
  proof: proofCard,
  scene: sceneCard,
  progress: progressCard,
};
