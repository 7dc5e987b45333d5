// The key under the board. Each entry also switches its layer on and off.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, html, set, show, svg, watcher } from "../dom.js";
import { paint, segment, symbol } from "../plot/shapes.js";

/**
 * A small sample of a role. Its colour is a CSS variable, so it follows the theme.
 * @param {App} app
 * @param {string} role
 * @param {string} kind of the mark that has this role
 */
export function swatch(app, role, kind = "dots") {
  const look = app.setup.looks[role];
  const variables = { [look.colour]: `var(--${look.colour})` };
  let d = symbol(look.shape === "tag" ? "cross" : look.shape, Math.min(look.radius, 6));
  if (kind === "curves" || kind === "segments") d = segment([-8, 0], [8, 0], look.arrow);
  if (kind === "polygons" || kind === "field") d = "M-7 -5h14v10h-14z";
  const path = svg("path", { ...paint({ ...look, width: Math.min(look.width, 2) }, variables), d });
  return svg("svg", { viewBox: "-9 -8 18 16", class: "swatch", "aria-hidden": true }, path);
}

/**
 * A mark on the board that belongs to a layer, if it has any.
 * @param {App} app
 * @param {{roles: string[]}} layer
 */
export function layerMark(app, { roles }) {
  const marks = roles.map((role) => app.marks.find((m) => m.role === role && m.kind !== "label"));
  return marks.find((mark) => mark && mark.index?.length !== 0);
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function key(app) {
  const entries = app.setup.layers.map(({ name, title, roles }) => {
    const toggle = () =>
      app.store.edit((scene) => ({
        ...scene,
        hidden: scene.hidden.includes(name)
          ? scene.hidden.filter((other) => other !== name)
          : [...scene.hidden, name],
      }));
    const sample = html("span");
    const element = button(
      { "data-layer": name, title: "Show or hide", hidden: "" },
      toggle,
      sample,
      title,
    );
    return { name, roles, sample, element };
  });
  const newFrame = watcher();

  function draw() {
    const { frame, draft } = app.sync;
    for (const { name, element } of entries)
      set(element, { "aria-pressed": !app.scene.hidden.includes(name) });
    // Entries come and go with what the lesson draws, but never in mid-drag.
    if (!frame || draft || !newFrame(frame, app.concealed)) return;
    for (const { name, roles, sample, element } of entries) {
      const mark = layerMark(app, { roles });
      show(element, mark !== undefined && !app.concealed.includes(name));
      if (mark) sample.replaceChildren(swatch(app, mark.role, mark.kind));
    }
  }

  const buttons = entries.map(({ element }) => element);
  return {
    element: html("div", { class: "key", role: "group", "aria-label": "Layers" }, ...buttons),
    draw,
  };
}
