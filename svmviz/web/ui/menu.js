// Learn or Explore, Share, and a list with the rest: files, the notation, Present and the neighbours.
/** @import { App } from "../app.js" */
/** @import { NotationName, Part } from "../types.js" */
import { button, html, set } from "../dom.js";
import { present } from "../present/presenter.js";
import { chooseNotation } from "../state/mode.js";
import { field } from "./dialog.js";
import { exportDialog } from "./export.js";
import { helpDialog } from "./help.js";
import { importDialog } from "./import.js";
import { shareDialog } from "./share.js";

/** @param {App} app */
function notationList(app) {
  const list = html("select");
  const notations = Object.entries(app.setup.site.notations);
  list.append(...notations.map(([name, title]) => new Option(title, name)));
  list.value = app.setup.notation;
  list.onchange = async () => {
    const root = /** @type {ShadowRoot} */ (list.getRootNode());
    chooseNotation(/** @type {NotationName} */ (list.value));
    const hasChanged = await app.rebuild();
    if (!hasChanged) {
      list.value = app.setup.notation;
      chooseNotation(app.setup.notation);
      list.closest("details")?.removeAttribute("open"); // on a phone it would cover the warning
    }
    /** @type {HTMLElement | null} */ (root.querySelector(".more summary"))?.focus();
  };
  return field("Notation", list);
}

/**
 * @param {App} app
 * @param {string | null} name
 * @param {string} which
 */
function neighbour(app, name, which) {
  const lesson = app.tour.route.lessons.find((other) => other.name === name);
  return lesson ? button({}, () => app.go(lesson.name), `${which} lesson: ${lesson.title}`) : "";
}

/**
 * Left to the browser, a dropped file would replace the page.
 * @param {App} app
 * @param {(files: FileList) => void} take
 */
function catchDroppedFiles(app, take) {
  const listener = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") take(event.dataTransfer.files);
  };
  addEventListener("dragover", listener, { signal: app.signal });
  addEventListener("drop", listener, { signal: app.signal });
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function menu(app) {
  const { tour } = app;
  const dialogs = {
    Share: shareDialog(app),
    Import: importDialog(app),
    Export: exportDialog(app),
    Help: helpDialog(),
  };
  const summary = html("summary", { role: "button", "aria-label": "More", title: "More" }, "⋯");
  const more = html("details", { class: "more" }, summary);
  const closeList = () => {
    // A dialog gives the focus back to whatever had it, which must still be on show.
    if (more.matches(":focus-within")) summary.focus();
    more.open = false;
  };
  const opener = (/** @type {keyof typeof dialogs} */ name) =>
    button(
      { "aria-haspopup": "dialog" },
      () => {
        closeList();
        dialogs[name].open();
      },
      name,
    );
  more.append(
    html(
      "div",
      {},
      opener("Import"),
      opener("Export"),
      button({}, () => present(app, true), "Present"),
      opener("Help"),
      neighbour(app, tour.guide.previous, "Previous"),
      neighbour(app, tour.guide.next, "Next"),
      notationList(app),
    ),
  );
  more.onkeydown = (event) => {
    if (event.key === "Escape") closeList();
  };
  const closeFromOutside = (/** @type {Event} */ event) => {
    if (!event.composedPath().includes(more)) more.open = false;
  };
  addEventListener("pointerdown", closeFromOutside, { signal: app.signal });
  catchDroppedFiles(app, dialogs.Import.open);

  const learn = button({}, () => tour.switchToLearn(), "Learn");
  const explore = button({}, () => tour.switchToExplore(), "Explore");
  const element = html(
    "div",
    { class: "menu" },
    html("div", { class: "joined modes", role: "group", "aria-label": "Mode" }, learn, explore),
    opener("Share"),
    more,
    ...Object.values(dialogs).map((dialog) => dialog.element),
  );

  function draw() {
    set(learn, { "aria-pressed": tour.isLearning });
    set(explore, { "aria-pressed": tour.kind === "free" });
  }

  return { element, draw };
}
