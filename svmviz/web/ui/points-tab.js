// The points as numbers: their table, exact coordinates, and the scales of the axes.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { html, unhurried } from "../dom.js";
import { inspector } from "./inspector.js";
import { table } from "./table.js";
import { classNames } from "./table-editing.js";
import { unitsChoice } from "./units.js";

/**
 * @param {App} app
 * @returns {Part}
 */
export function pointsTab(app) {
  const rows = table(app, () => app.sync.frame?.columns ?? [], true);
  const tools = [inspector(app), classNames(app), unitsChoice(app)];
  const element = html(
    "div",
    { class: "points-tab" },
    rows.element,
    html("div", {}, ...tools.map((tool) => tool.element)),
  );

  function draw() {
    for (const part of [rows, ...tools]) part.draw();
  }

  return unhurried(app, { element, draw });
}
