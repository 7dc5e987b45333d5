// The tools under the figure. A step shows those that it needs, and Explore folds some away.
/** @import { App } from "../app.js" */
/** @import { Part, Tool } from "../types.js" */
import { button, html, icon, set, setText, show } from "../dom.js";
import { moveView, showEveryPoint } from "../input/commands.js";
import { CLASSES, positionAddedBy } from "../state/classes.js";
import * as edits from "../state/edits.js";
import { swatch } from "./key.js";
import { oneTabStop } from "./one-tab-stop.js";

const ICONS = {
  Undo: "M6 3 2.5 6.5 6 10M3 6.5h7a3.3 3.3 0 0 1 0 6.6H7",
  Redo: "m10 3 3.5 3.5L10 10m3-3.5H6a3.3 3.3 0 0 0 0 6.6h3",
  "Zoom in": "M3 8h10M8 3v10",
  "Zoom out": "M3 8h10",
};

/** @type {(name: keyof typeof ICONS, press: () => void) => HTMLElement} */
const pictured = (name, press) =>
  button({ "aria-label": name, title: name }, press, icon(ICONS[name]));

/** @type {(name: string, ...children: Node[]) => HTMLElement} */
const group = (name, ...children) =>
  html("div", { class: "joined", role: "group", "aria-label": name }, ...children);

/**
 * @param {App} app
 * @returns {Part}
 */
export function toolbar(app) {
  const { preferences } = app;
  /** @type {(tool: Tool, title: string, ...content: (Node | string)[]) => HTMLElement} */
  const toolButton = (tool, title, ...content) =>
    button({ "data-tool": tool, title }, () => app.prefer({ tool }), ...content);

  const possible = CLASSES.slice(0, app.setup.class_limit);
  const names = possible.map(() => html("span", { class: "name" }));
  const adders = possible.map(({ role, looks, key }, k) =>
    toolButton(role, `A click adds ${looks} (${key})`, swatch(app, role), names[k]),
  );
  const adding = group("What a click adds", html("span", { class: "hint" }, "Add"));
  adding.classList.toggle("many", possible.length > 2);
  const erase = toolButton("erase", "Click a point to delete it (3)", "Erase");
  const flip = toolButton(
    "flip",
    `Click a point to give it the ${possible.length > 2 ? "next" : "other"} class (4)`,
    "Flip",
  );
  const undo = pictured("Undo", () => app.store.undo());
  const redo = pictured("Redo", () => app.store.redo());
  const snap = button(
    { title: "Points jump to the crossings of the grid" },
    () => app.prefer({ snap: !preferences.snap }),
    "Snap",
  );
  const clear = button(
    { title: "Remove every point" },
    () => app.store.edit(edits.clear(app.setup.blank)),
    "Clear",
  );
  const view = group(
    "View",
    pictured("Zoom in", () => moveView(app, { factor: 1.25 })),
    pictured("Zoom out", () => moveView(app, { factor: 0.8 })),
    button({ title: "Bring every point into view (0)" }, () => showEveryPoint(app), "Show all"),
  );
  const more = button(
    { class: "plain", title: "Erase, flip, snap, zoom, and switches for the parts of the picture" },
    () => app.prefer({ moreTools: !preferences.moreTools }),
    "More tools",
  );
  const element = html("div", { class: "toolbar", role: "toolbar", "aria-label": "The tools" });
  element.append(adding, group("History", undo, redo), more, erase, flip, snap, clear, view);
  const updateTabStop = oneTabStop(element, "button");

  /** A button for each class, and one for the next class if the lesson can take it. */
  function drawAdders() {
    const { classes } = app.scene.data;
    const last = Math.max(classes.length, positionAddedBy(app.tool));
    for (const [k, adder] of adders.entries()) {
      setText(names[k], classes[k] ?? "New class");
      if (k > last) adder.remove();
      else if (!adder.parentNode) adding.append(adder);
    }
  }

  function draw() {
    const { store, showsPoints } = app;
    const isFree = app.tour.show === undefined;
    const isUnfolded = !isFree || preferences.moreTools;
    /** A tool that is in force is never folded away. @type {App["allows"]} */
    const offers = (tool) =>
      showsPoints && app.allows(tool) && (isUnfolded || app.tool === tool || tool === "add");
    show(adding, offers("add"));
    show(erase, offers("erase"));
    show(flip, offers("flip"));
    show(snap, offers("snap") || (showsPoints && app.snaps));
    show(view, offers("zoom"));
    show(clear, showsPoints && isFree && isUnfolded);
    show(more, isFree && (showsPoints || app.setup.layers.length > 0));
    for (const choice of [...adders, erase, flip])
      set(choice, { "aria-pressed": choice.dataset.tool === app.tool });
    drawAdders();
    set(snap, { "aria-pressed": app.snaps });
    set(more, { "aria-expanded": preferences.moreTools });
    // Never truly disabled: a quick press can come before the frame that would enable it.
    undo.classList.toggle("idle", !store.history.past.length && !store.pending);
    redo.classList.toggle("idle", !store.future.length);
    if (!app.sync.draft) updateTabStop();
  }

  return { element, draw };
}
