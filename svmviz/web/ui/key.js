// The key under the figure. With More tools open, each entry also switches its layer on and off.
/** @import { App } from "../app.js" */
/** @import { Layer, Mark, Part } from "../types.js" */
/** @import { Pictures } from "./pictures.js" */

import { button, html, set, setText, show, svg, watcher } from "../dom.js";
import { indexOf } from "../plot/kinds.js";
import { paint, segment, symbol } from "../plot/shapes.js";
import { CLASSES } from "../state/classes.js";
import { shows } from "../state/mode.js";
import { phrase, spokenName } from "../texts.js";
import { BOARD } from "./pictures.js";

/**
 * A small sample of a role. Its colour is a CSS variable, so it follows the theme.
 * @param {App} app
 * @param {string} role
 * @param {string} kind of the mark that has this role
 */
export function swatch(app, role, kind = "dots") {
  const look = app.setup.looks[role];
  const colours = [look.colour, look.wash ?? look.colour];
  const variables = Object.fromEntries(colours.map((name) => [name, `var(--${name})`]));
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
  return marks.find((mark) => mark && indexOf(mark)?.length !== 0);
}

/**
 * @param {App} app
 * @param {Layer} layer
 * @param {Mark} mark
 * @param {boolean} isSwitch
 */
function entry(app, { name, title }, mark, isSwitch) {
  const isOn = !app.scene.hidden.includes(name);
  const attributes = { "data-layer": name, "data-on": isOn, "data-title": title.plain };
  const content = [swatch(app, mark.role, mark.kind), phrase(title)];
  if (!isSwitch) return html("span", attributes, ...content);
  const toggle = () =>
    app.store.edit((scene) => {
      const others = scene.hidden.filter((other) => other !== name);
      return { ...scene, hidden: scene.hidden.includes(name) ? others : [...others, name] };
    });
  const asSwitch = { "aria-pressed": isOn, "aria-label": spokenName(title), title: "Show or hide" };
  return button({ ...attributes, ...asSwitch }, toggle, ...content);
}

/**
 * @param {App} app
 * @param {Pictures} pictures
 * @returns {Part}
 */
export function key(app, pictures) {
  const possible = CLASSES.slice(0, app.setup.class_limit);
  const names = possible.map(() => html("span"));
  const classes = possible.map(({ role }, k) => html("span", {}, swatch(app, role), names[k]));
  const heading = html("b", {}, "On the board:");
  const element = html("div", { class: "key", role: "group", "aria-label": "The key" });
  const changed = watcher();

  function draw() {
    const { sync, scene, setup, preferences, tour } = app;
    // Entries come and go with what the lesson draws, but never in mid-drag.
    if (!sync.frame || sync.draft) return;
    for (const k of possible.keys()) {
      setText(names[k], scene.data.classes[k] ?? "");
      // The buttons that add points name the classes, where there are any.
      show(classes[k], k < scene.data.classes.length && app.showsPoints && !app.allows("add"));
    }
    // An embedded board may have no toolbar to unfold.
    const areSwitches = !tour.show && (preferences.moreTools || !shows("tools"));
    const drawn = setup.layers.flatMap((layer) => {
      const mark = layerMark(app, layer);
      const isListed = areSwitches || !scene.hidden.includes(layer.name);
      return mark && isListed && !app.concealed.includes(layer.name) ? [{ layer, mark }] : [];
    });
    const looks = drawn.map(({ layer, mark }) => `${layer.name} ${mark.role}`);
    // Under a chart, the key would seem to be that chart's.
    show(heading, pictures.largeName !== BOARD && drawn.length > 0);
    if (!changed(areSwitches, String(scene.hidden), String(looks))) return;
    set(element, { "data-switches": areSwitches });
    const focused = element.querySelector(":focus")?.getAttribute("data-layer");
    const entries = drawn.map(({ layer, mark }) => entry(app, layer, mark, areSwitches));
    element.replaceChildren(heading, ...classes, ...entries);
    entries.find((one) => one.dataset.layer === focused)?.focus();
  }

  return { element, draw };
}
