// The column beside the board: the way into the guide and out of it, its tabs, and its card.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
/** @import { Kind } from "./tour.js" */
import { button, fill, html, set, setText, show, watcher } from "../dom.js";
import { CARDS } from "./cards.js";
import { prose } from "./prose.js";

/**
 * @param {App} app
 * @returns {Part}
 */
export function guide(app) {
  const { tour } = app;
  const { proof, scenes, next: nextLesson } = tour.guide;
  /** @type {[Kind, string][]} in the order that Next follows */
  const tabs = [["step", "Steps"]];
  if (proof) tabs.push(["proof", "Proof"]);
  if (scenes.length) tabs.push(["scene", "Scenes"]);
  tabs.push(["exercise", "Exercises"]);
  if (!tour.guide.previous) tabs.push(["progress", "Progress"]);
  const following = () =>
    tabs
      .slice(tabs.findIndex(([kind]) => kind === tour.kind) + 1)
      .find(([kind]) => kind !== "progress");

  function onward() {
    const tab = following();
    if (tour.isWaiting) return;
    if (tour.index + 1 < tour.count) tour.open(tour.kind, tour.index + 1);
    else if (tab) tour.open(tab[0], 0);
    else if (nextLesson) app.go(nextLesson);
  }

  const tally = html("span", { class: "tally" });
  const enter = button({}, () => tour.kind === "free" && tour.enter(), "Guided steps", tally);
  const leave = button({}, () => tour.open("free"), "Free play");
  const tabButtons = tabs.map(([kind, title]) => button({}, () => tour.open(kind), title));
  const numbers = html("div", { class: "chips" });
  const back = button({}, () => tour.open(tour.kind, Math.min(tour.index, tour.count) - 1), "Back");
  const next = button({ class: "next" }, onward);
  const end = html("p", { class: "hint" }, "This is the end of the course.");
  const holder = html("div", { class: "card" });
  const body = html(
    "div",
    { class: "guide-body" },
    html("div", { class: "tabs" }, ...tabButtons),
    numbers,
    holder,
    html("div", { class: "row onward" }, back, next),
    end,
  );
  // A lesson with no points of the user's has the column to spare.
  const contents = html("div", { class: "contents" });
  for (const kind of /** @type {const} */ (["step", "exercise"])) {
    const tasks = app.setup.pointLimit ? [] : tour.guide[`${kind}s`];
    const entries = tasks.map(({ title }, k) =>
      button({ class: "guess" }, () => tour.open(kind, k), ...prose(title)),
    );
    if (tasks.length)
      contents.append(
        html("p", { class: "hint" }, kind === "step" ? "Steps" : "Exercises"),
        ...entries,
      );
  }
  const element = html(
    "section",
    { class: "guide", "aria-label": "The guide" },
    html("div", { class: "joined modes" }, enter, leave),
    contents,
    body,
  );
  const newTask = watcher();
  /** @type {Part | null} */
  let card = null;

  function draw() {
    const { kind, index, count, done } = tour;
    const list =
      kind === "step" ? tour.guide.steps : kind === "exercise" ? tour.guide.exercises : null;
    setText(
      tally,
      `${tour.tasks.filter(({ name }) => done.includes(name)).length}/${tour.tasks.length}`,
    );
    set(enter, { "aria-pressed": kind !== "free", class: kind === "free" ? "inviting" : null });
    set(leave, { "aria-pressed": kind === "free" });
    show(contents, kind === "free");
    show(body, kind !== "free");
    if (newTask(kind, app.store) && kind !== "free") {
      const hadFocus = holder.matches(":focus-within");
      card = CARDS[kind](app);
      holder.replaceChildren(card.element);
      if (hadFocus) holder.querySelector("h2")?.focus();
    }
    if (kind === "free") return;
    card?.draw();
    for (const [k, tab] of tabButtons.entries()) set(tab, { "aria-pressed": tabs[k][0] === kind });
    const chips = fill(numbers, kind === "proof" ? 0 : count, (k) =>
      button({}, () => tour.open(tour.kind, k)),
    );
    for (const [k, chip] of chips.entries()) {
      const isDone = list !== null && done.includes(list[k].name);
      setText(chip, `${k + 1}${isDone ? " ✓" : ""}`);
      set(chip, {
        "aria-pressed": k === index,
        "aria-label": `${kind} ${k + 1}${isDone ? ", done" : ""}`,
      });
    }
    const isLast = index + 1 >= count;
    setText(
      next,
      isLast ? (following() ? `Next: ${following()?.[1].toLowerCase()}` : "Next lesson") : "Next",
    );
    show(next, !isLast || Boolean(following() ?? nextLesson));
    show(end, isLast && !following() && tour.guide.lessons.at(-1)?.name === tour.lesson);
    next.classList.toggle("primary", tour.state !== "open" || !list);
    show(back, index > 0);
  }

  return { element, draw };
}

/**
 * The heading, between the ways to the previous lesson and the next.
 * @param {App} app
 */
export function lessonHeader(app) {
  const {
    title,
    statements,
    guide: { previous, next, lessons },
  } = app.setup;
  /** @type {(name: string | null, which: string, sign: string) => Node | string} */
  const turn = (name, which, sign) => {
    const label = `${which} lesson: ${lessons.find((lesson) => lesson.name === name)?.title}`;
    return name ? button({ "aria-label": label, title: label }, () => app.go(name), sign) : "";
  };
  return html(
    "header",
    {},
    html(
      "div",
      { class: "joined turns" },
      turn(previous, "Previous", "‹"),
      turn(next, "Next", "›"),
    ),
    html("h1", {}, title),
    html("span", { class: "hint" }, statements),
  );
}
