// The ways in and out: import, share and export.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, html } from "../dom.js";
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
