// The column about the data: examples or the table, exact coordinates, and the scales.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, html, set, setText, show } from "../dom.js";
import { examples } from "./examples.js";
import { inspector } from "./inspector.js";
import { table } from "./table.js";
import { classNames } from "./table-editing.js";
import { unitsChoice } from "./units.js";

/** Kept across page switches. */
let open = 0;

/**
 * @param {App} app
 * @returns {Part}
 */
export function drawer(app) {
  const pages = [examples(app), table(app, () => app.sync.frame?.columns ?? [], true)];
  const names = classNames(app);
  const always = [inspector(app), unitsChoice(app)];
  const tabs = ["Examples", "Points"].map((title, position) =>
    button(
      {},
      () => {
        open = position;
        app.redraw();
      },
      title,
    ),
  );
  const element = html(
    "section",
    { class: "drawer", "aria-label": "The data" },
    html("div", { class: "tabs" }, ...tabs),
    ...[names, ...pages, ...always].map((part) => part.element),
  );

  function draw() {
    setText(tabs[1], `Points (${app.scene.data.points.length})`);
    for (const [position, page] of pages.entries()) {
      set(tabs[position], { "aria-pressed": position === open });
      show(page.element, position === open);
    }
    show(element, app.showsPoints || app.tour.kind === "free");
    show(names.element, open === 1);
    for (const part of [names, pages[open], ...always]) part.draw();
  }

  return { element, draw };
}
