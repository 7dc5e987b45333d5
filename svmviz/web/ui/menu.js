// Import, share and export, the notation, and the way into presenter mode.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { present } from "../course/presenter.js";
import { button, html } from "../dom.js";
import { chooseNotation } from "../state/mode.js";
import { exportDialog } from "./export.js";
import { importDialog } from "./import.js";
import { shareDialog } from "./share.js";

/**
 * @param {App} app
 * @returns {Part}
 */
export function menu(app) {
  const dialogs = { Import: importDialog(app), Share: shareDialog(app), Export: exportDialog(app) };
  const element = html("div", { class: "menu", role: "group", "aria-label": "Files and links" });
  for (const [title, { element: box, open }] of Object.entries(dialogs))
    element.append(
      button({ "aria-haspopup": "dialog" }, () => open(), title),
      box,
    );
  const notation = html("select", {
    "aria-label": "Notation",
    title: "Notation: the chapter’s, or the usual one",
  });
  notation.append(new Option("⟨w, x⟩ − b, λ²", "chapter"), new Option("w·x + b, C", "usual"));
  notation.value = app.setup.notation;
  notation.onchange = () => {
    const root = /** @type {ShadowRoot} */ (element.getRootNode());
    chooseNotation(notation.value);
    app.rebuild();
    /** @type {HTMLElement | null} */ (root.querySelector(".menu > select"))?.focus();
  };
  element.append(
    button({}, () => present(app, true), "Present"),
    notation,
  );

  // Left to the browser, a dropped file would replace the page.
  const catchFile = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") dialogs.Import.open(event.dataTransfer.files);
  };
  addEventListener("dragover", catchFile, { signal: app.signal });
  addEventListener("drop", catchFile, { signal: app.signal });

  return { element, draw() {} };
}
