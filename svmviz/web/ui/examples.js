// The examples by thumbnail, their settings, and the lesson's own scenes.
/** @import { App } from "../app.js" */
/** @import { ActionButton, ExampleTile, Part } from "../types.js" */

import { html, set, setText, show } from "../dom.js";
import { samePoints } from "../state/own-sets.js";
import { withAt } from "../state/paths.js";
import { phraseButton } from "../texts.js";
import { controls } from "./controls.js";
import { myPoints } from "./my-points.js";
import { thumbnail, tile } from "./tile.js";

const STRIP_LENGTH = 4;

/**
 * @param {App} app
 * @param {string} title
 * @returns {Part}
 */
function openingTile(app, title) {
  const { opening } = app.setup;
  const element = tile(app, title, thumbnail(app, opening.data, !opening.data.stretched), () =>
    app.own.edit(() => opening),
  );

  function draw() {
    const { data } = app.scene;
    set(element, { "aria-pressed": data.origin === "lesson" && samePoints(data, opening.data) });
  }

  return { element, draw };
}

/**
 * @param {App} app
 * @param {ExampleTile} example
 * @returns {Part}
 */
function exampleTile(app, example) {
  const load = () =>
    app.own.act("example", (scene) => {
      const settings = scene.data.origin === "lesson" ? null : scene.data.recipe;
      const recipe = { ...(settings ?? app.setup.recipe), name: example.name };
      return withAt(scene, "data.recipe", recipe);
    });
  const picture = thumbnail(app, example, example.family !== "penguins");
  const element = tile(app, example.title, picture, load);

  function draw() {
    const { origin, recipe } = app.scene.data;
    set(element, { "aria-pressed": origin === "example" && recipe?.name === example.name });
  }

  return { element, draw };
}

/**
 * @param {App} app
 * @param {ActionButton} scene
 * @returns {Part}
 */
function sceneButton(app, { name, title }) {
  return { element: phraseButton({}, () => app.own.act(name), title), draw() {} };
}

/**
 * The few examples that suit the lesson best. A lesson with no points has all its scenes here.
 * @param {App} app
 * @returns {Part}
 */
export function exampleStrip(app) {
  const { examples: all, suggested_examples, scenes, point_limit } = app.setup;
  const suggested = all.filter(({ name }) => suggested_examples.includes(name));
  const staged = scenes.map((scene) => sceneButton(app, scene));
  const withPoints = () =>
    [
      openingTile(app, "First example"),
      ...staged,
      ...suggested.map((example) => exampleTile(app, example)),
    ].slice(0, STRIP_LENGTH);
  const parts = point_limit ? withPoints() : staged;
  const element = html(
    "div",
    { class: "row strip", role: "group", "aria-label": "Examples for this lesson" },
    ...parts.map((part) => part.element),
  );
  return {
    element,
    draw() {
      if (!app.sync.draft) for (const part of parts) part.draw();
    },
  };
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function examples(app) {
  const { setup } = app;
  const opening = openingTile(app, "This lesson’s example");
  const mine = myPoints(app);
  const tiles = setup.examples.map((example) => exampleTile(app, example));
  const families = Object.entries(setup.example_controls).map(([family, specs]) => ({
    family,
    ...controls(app, specs),
  }));
  const credit = html("p", { class: "hint" });
  const scenes = setup.scenes.map((scene) => sceneButton(app, scene).element);
  const element = html(
    "div",
    { class: "examples" },
    html("div", { class: "tiles own" }, opening.element, mine.newest),
    html("div", { class: "row", role: "group", "aria-label": "Special cases" }, ...scenes),
    html("div", { class: "tiles" }, ...tiles.map((one) => one.element)),
    ...families.map((family) => family.element),
    credit,
    mine.element,
  );

  function draw() {
    const chosen = setup.examples.find(({ name }) => name === app.scene.data.recipe?.name);
    for (const family of families) {
      show(family.element, family.family === chosen?.family);
      if (family.family === chosen?.family) family.draw();
    }
    setText(credit, chosen?.credit ?? "");
    for (const part of [opening, ...tiles, mine]) part.draw();
  }

  return { element, draw };
}
