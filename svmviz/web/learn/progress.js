// A lesson's progress: a dash for each step and exercise, which fills when that is done.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
import { html, set, watcher } from "../dom.js";

/**
 * @param {Needs<"task" | "place" | "workbook">} needs
 * @returns {Part}
 */
export function lessonProgress({ task, place, workbook }) {
  const stops = place.stops.filter(({ step, exercise }) => step ?? exercise);
  const dashes = stops.map(() => html("span"));
  const element = html(
    "div",
    {
      class: "lesson-progress",
      role: "progressbar",
      "aria-label": "This lesson",
      "aria-valuemax": stops.length,
    },
    ...dashes,
  );
  const changed = watcher();

  function draw() {
    if (!changed(task.stop, workbook.done)) return;
    const areDone = stops.map(({ name }) => workbook.done.includes(name));
    for (const [k, stop] of stops.entries())
      set(dashes[k], { "data-done": areDone[k], "data-open": stop === task.stop });
    const count = areDone.filter(Boolean).length;
    const words = `${count} of ${stops.length} done`;
    set(element, { "aria-valuenow": count, "aria-valuetext": words, title: words });
  }

  return { element, draw };
}
