// The points as numbers: their table, exact coordinates, and the scales of the axes.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
import { html, unhurried } from "../dom.js";
import { inspector } from "./inspector.js";
import { table } from "./table.js";
import { classNames } from "./table-editing.js";
import { unitsChoice } from "./units.js";

/**
 * @param {Needs<"setup" | "redraw" | "notices" | "selection" | "scenes" | "sync" | "view" | "tools"
 *   | "editor">} needs
 * @returns {Part}
 */
export function pointsTab(needs) {
  const { sync } = needs;
  const rows = table(needs, () => sync.frame?.columns ?? [], true);
  const tools = [inspector(needs), classNames(needs), unitsChoice(needs)];
  const element = html(
    "div",
    { class: "points-tab" },
    rows.element,
    html("div", {}, ...tools.map((tool) => tool.element)),
  );

  function draw() {
    for (const part of [rows, ...tools]) part.draw();
  }

  return unhurried(sync, { element, draw });
}
