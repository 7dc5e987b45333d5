// The tools, the history and the view.
/** @import { App } from "../app.js" */
/** @import { Part, Tool } from "../types.js" */
import { button, html, icon, set, setText, show } from "../dom.js";
import { fit, moveView } from "../input/commands.js";
import * as edits from "../state/edits.js";
import { swatch } from "./key.js";

/**
 * @param {App} app
 * @returns {Part}
 */
export function toolbar(app) {
  /** @type {(tool: Tool, title: string, ...content: (Node | string)[]) => HTMLElement} */
  const tool = (name, title, ...content) =>
    button(
      { "data-tool": name, title },
      () => {
        app.preferences.tool = name;
        app.redraw();
      },
      ...content,
    );
  /** @type {(name: string, path: string, press: () => void) => HTMLElement} */
  const pictured = (name, path, press) =>
    button({ "aria-label": name, title: name }, press, icon(path));
  /** @type {(name: string, ...children: Node[]) => HTMLElement} */
  const group = (name, ...children) =>
    html("div", { class: "joined", role: "group", "aria-label": name }, ...children);

  const names = [html("span", { class: "name" }), html("span", { class: "name" })];
  const tools = [
    tool("plus", "Add points of the positive class (1)", swatch(app, "plus"), names[0]),
    tool("minus", "Add points of the negative class (2)", swatch(app, "minus"), names[1]),
    tool("erase", "Click a point to delete it (3)", "Erase"),
    tool("flip", "Click a point to flip its label (4)", "Flip"),
  ];
  const undo = pictured("Undo", "M6 3 2.5 6.5 6 10M3 6.5h7a3.3 3.3 0 0 1 0 6.6H7", () =>
    app.store.undo(),
  );
  const redo = pictured("Redo", "m10 3 3.5 3.5L10 10m3-3.5H6a3.3 3.3 0 0 0 0 6.6h3", () =>
    app.store.redo(),
  );
  const snap = button(
    { title: "Snap to the grid lines" },
    () => {
      app.preferences.snap = !app.preferences.snap;
      app.redraw();
    },
    "Snap",
  );
  const element = html(
    "div",
    { class: "toolbar" },
    group("What a click does", ...tools),
    group("History", undo, redo),
    button(
      { title: "Remove every point" },
      () => app.store.edit(edits.clear(app.setup.blank)),
      "Clear",
    ),
    snap,
    group(
      "View",
      pictured("Zoom in", "M3 8h10M8 3v10", () => moveView(app, { factor: 1.25 })),
      pictured("Zoom out", "M3 8h10", () => moveView(app, { factor: 0.8 })),
      button({ title: "Bring every point into view (0)" }, () => fit(app), "Fit"),
    ),
  );

  function draw() {
    const { store, preferences, scene } = app;
    for (const choice of tools)
      set(choice, { "aria-pressed": choice.dataset.tool === preferences.tool });
    for (const k of [0, 1]) setText(names[k], scene.data.classes[k]);
    for (const child of element.children) show(child, app.showsPoints || child.contains(undo));
    set(snap, { "aria-pressed": preferences.snap });
    // Never truly disabled: a quick press can come before the frame that would enable it.
    undo.classList.toggle("idle", !store.history.past.length && !store.pending);
    redo.classList.toggle("idle", !store.future.length);
  }

  return { element, draw };
}
