// Learn or Explore, Share, and a list with the rest: files, the notation, Present and the neighbours.
/** @import { App } from "../app.js" */
/** @import { Needs } from "../state/needs.js" */
/** @import { NotationName, Part } from "../types.js" */
import { button, html, set } from "../dom.js";
import { present } from "../present/presenter.js";
import { chooseNotation } from "../state/mode.js";
import { field } from "../ui/dialog.js";
import { exportDialog } from "../ui/export.js";
import { helpDialog } from "../ui/help.js";
import { importDialog } from "../ui/import.js";
import { shareDialog } from "../ui/share.js";

/** @param {Needs<"setup" | "navigation">} needs */
function notationList({ setup, navigation }) {
  const list = html("select");
  const notations = Object.entries(setup.site.notations);
  list.append(...notations.map(([name, title]) => new Option(title, name)));
  list.value = setup.notation;
  list.onchange = async () => {
    const root = /** @type {ShadowRoot} */ (list.getRootNode());
    chooseNotation(/** @type {NotationName} */ (list.value));
    const hasChanged = await navigation.rebuild();
    if (!hasChanged) {
      list.value = setup.notation;
      chooseNotation(setup.notation);
      list.closest("details")?.removeAttribute("open"); // on a phone it would cover the warning
    }
    /** @type {HTMLElement | null} */ (root.querySelector(".more summary"))?.focus();
  };
  return field("Notation", list);
}

/**
 * @param {Needs<"navigation">} needs
 * @param {string | null} name
 * @param {string} which
 */
function neighbour({ navigation }, name, which) {
  const lesson = navigation.route.lessons.find((other) => other.name === name);
  return lesson
    ? button({}, () => navigation.go(lesson.name), `${which} lesson: ${lesson.title}`)
    : "";
}

/**
 * Left to the browser, a dropped file would replace the page.
 * @param {Needs<"signal">} needs
 * @param {(files: FileList) => void} take
 */
function catchDroppedFiles({ signal }, take) {
  const listener = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") take(event.dataTransfer.files);
  };
  addEventListener("dragover", listener, { signal });
  addEventListener("drop", listener, { signal });
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function menu(app) {
  const { signal, task, place } = app;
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
      neighbour(app, place.guide.previous, "Previous"),
      neighbour(app, place.guide.next, "Next"),
      notationList(app),
    ),
  );
  more.onkeydown = (event) => {
    if (event.key === "Escape") closeList();
  };
  const closeFromOutside = (/** @type {Event} */ event) => {
    if (!event.composedPath().includes(more)) more.open = false;
  };
  addEventListener("pointerdown", closeFromOutside, { signal });
  catchDroppedFiles(app, dialogs.Import.open);

  const learn = button({}, () => place.switchToLearn(), "Learn");
  const explore = button({}, () => place.switchToExplore(), "Explore");
  const element = html(
    "div",
    { class: "menu" },
    html("div", { class: "joined modes", role: "group", "aria-label": "Mode" }, learn, explore),
    opener("Share"),
    more,
    ...Object.values(dialogs).map((dialog) => dialog.element),
  );

  function draw() {
    set(learn, { "aria-pressed": task.stop !== null });
    set(explore, { "aria-pressed": task.kind === "free" });
  }

  return { element, draw };
}
