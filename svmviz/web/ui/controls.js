// The controls that a lesson or an example declares.
/** @import { Needs } from "../state/needs.js" */
/** @import { ActionButton, Choice, Conditions, Control, Part } from "../types.js" */
import { html, set, show } from "../dom.js";
import { getAt } from "../state/paths.js";
import { phrase, phraseButton } from "../texts.js";
import { builder } from "./builder.js";
import { slider } from "./slider.js";

/** Options that are whole values, such as kernels, are told apart by their kind. */
const identity = (/** @type {any} */ value) => value?.kind ?? value;

/**
 * @param {Needs<"scenes">} needs
 * @param {Conditions} when
 */
const applies = ({ scenes }, when) =>
  Object.entries(when).every(([path, values]) => values.includes(getAt(scenes.current, path)));

/**
 * @param {Needs<"scenes">} needs
 * @param {ActionButton[]} all
 * @returns {Part}
 */
export function actions(needs, all) {
  const { scenes } = needs;
  const buttons = all.map(({ name, title }) =>
    phraseButton({}, () => scenes.store.act(name), title),
  );
  return {
    element: html("div", { class: "row actions" }, ...buttons),
    draw() {
      for (const [k, { when }] of all.entries()) show(buttons[k], applies(needs, when));
    },
  };
}

/**
 * @param {Needs<"scenes" | "editor">} needs
 * @param {Choice} spec
 * @returns {Part}
 */
function choice({ scenes, editor }, spec) {
  // Going back to an option brings back what was set inside it, such as σ.
  const values = spec.options.map(({ value }) => value);
  const choose = (/** @type {number} */ position) => editor.changeControl(spec, values[position]);
  const asList = spec.action !== "" || spec.options.length > 4;
  const list = html(
    "select",
    { "aria-label": spec.title.plain },
    ...spec.options.map(({ title }) => new Option(title.plain)),
  );
  list.onchange = () => choose(list.selectedIndex);
  const buttons = spec.options.map(({ title }, position) =>
    phraseButton({}, () => choose(position), title),
  );
  const group = html(
    "div",
    { class: "joined", role: "group", "aria-label": spec.title.plain },
    ...buttons,
  );
  const element = html("div", { class: "choice", "data-control": spec.path }, phrase(spec.title));
  element.append(asList ? list : group);

  function draw() {
    const value = getAt(scenes.store.pending?.scene ?? scenes.current, spec.path);
    const chosen = values.findIndex((option) => identity(option) === identity(value));
    if (chosen >= 0) values[chosen] = value;
    if (list.selectedIndex !== chosen) list.selectedIndex = chosen;
    for (const [position, option] of buttons.entries())
      set(option, { "aria-pressed": position === chosen });
  }

  return { element, draw };
}

/**
 * A choice of true or false.
 * @param {Needs<"scenes" | "editor">} needs
 * @param {Choice} spec
 * @returns {Part}
 */
function onOrOff({ scenes, editor }, spec) {
  const isOn = () => getAt(scenes.store.pending?.scene ?? scenes.current, spec.path) === true;
  const element = phraseButton(
    { class: "switch", role: "switch", "data-control": spec.path },
    () => editor.changeControl(spec, !isOn()),
    spec.title,
  );
  return { element, draw: () => set(element, { "aria-checked": isOn() }) };
}

/**
 * @param {Needs<"signal" | "redraw" | "notices" | "scenes" | "sync" | "editor">} needs
 * @param {Control[]} specs
 * @returns {Part}
 */
export function controls(needs, specs) {
  const { scenes } = needs;
  const parts = specs.map((spec) => {
    if (spec.kind === "builder") return builder(needs, spec);
    if (spec.kind === "slider") return slider(needs, spec);
    const isSwitch = spec.options.every(({ value }) => typeof value === "boolean");
    return isSwitch ? onOrOff(needs, spec) : choice(needs, spec);
  });

  function draw() {
    for (const [k, { path, when }] of specs.entries()) {
      const visible = applies(needs, when) && getAt(scenes.current, path) !== undefined;
      show(parts[k].element, visible);
      if (visible) parts[k].draw();
    }
  }

  return {
    element: html("div", { class: "controls" }, ...parts.map(({ element }) => element)),
    draw,
  };
}
