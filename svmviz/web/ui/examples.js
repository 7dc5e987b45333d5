// The examples by thumbnail, their settings, and the lesson's own scenes.
/** @import { Needs } from "../state/needs.js" */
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
 * @param {Needs<"setup" | "selection" | "scenes">} needs
 * @param {string} title
 * @returns {Part}
 */
function openingTile(needs, title) {
  const { setup, scenes } = needs;
  const { opening } = setup;
  const element = tile(needs, title, thumbnail(needs, opening.data, !opening.data.stretched), () =>
    scenes.own.edit(() => opening),
  );

  function draw() {
    const { data } = scenes.current;
    set(element, { "aria-pressed": data.origin === "lesson" && samePoints(data, opening.data) });
  }

  return { element, draw };
}

/**
 * @param {Needs<"setup" | "selection" | "scenes">} needs
 * @param {ExampleTile} example
 * @returns {Part}
 */
function exampleTile(needs, example) {
  const { setup, scenes } = needs;
  const load = () =>
    scenes.own.act("example", (scene) => {
      const settings = scene.data.origin === "lesson" ? null : scene.data.recipe;
      const recipe = { ...(settings ?? setup.recipe), name: example.name };
      return withAt(scene, "data.recipe", recipe);
    });
  const picture = thumbnail(needs, example, example.family !== "penguins");
  const element = tile(needs, example.title, picture, load);

  function draw() {
    const { origin, recipe } = scenes.current.data;
    set(element, { "aria-pressed": origin === "example" && recipe?.name === example.name });
  }

  return { element, draw };
}

/**
 * @param {Needs<"scenes">} needs
 * @param {ActionButton} scene
 * @returns {Part}
 */
function sceneButton({ scenes }, { name, title }) {
  return { element: phraseButton({}, () => scenes.own.act(name), title), draw() {} };
}

/**
 * The few examples that suit the lesson best. A lesson with no points has all its scenes here.
 * @param {Needs<"setup" | "selection" | "scenes" | "sync">} needs
 * @returns {Part}
 */
export function exampleStrip(needs) {
  const { setup, sync } = needs;
  const { examples: all, suggested_examples, point_limit } = setup;
  const suggested = all.filter(({ name }) => suggested_examples.includes(name));
  const staged = setup.scenes.map((scene) => sceneButton(needs, scene));
  const withPoints = () =>
    [
      openingTile(needs, "First example"),
      ...staged,
      ...suggested.map((example) => exampleTile(needs, example)),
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
      if (!sync.draft) for (const part of parts) part.draw();
    },
  };
}

/**
 * @param {Needs<"setup" | "signal" | "redraw" | "notices" | "selection" | "scenes" | "sync"
 *   | "navigation" | "editor" | "saving">} needs
 * @returns {Part}
 */
export function examples(needs) {
  const { setup, scenes } = needs;
  const opening = openingTile(needs, "This lesson’s example");
  const mine = myPoints(needs);
  const tiles = setup.examples.map((example) => exampleTile(needs, example));
  const families = Object.entries(setup.example_controls).map(([family, specs]) => ({
    family,
    ...controls(needs, specs),
  }));
  const credit = html("p", { class: "hint" });
  const special = setup.scenes.map((scene) => sceneButton(needs, scene).element);
  const element = html(
    "div",
    { class: "examples" },
    html("div", { class: "tiles own" }, opening.element, mine.newest),
    html("div", { class: "row", role: "group", "aria-label": "Special cases" }, ...special),
    html("div", { class: "tiles" }, ...tiles.map((one) => one.element)),
    ...families.map((family) => family.element),
    credit,
    mine.element,
  );

  function draw() {
    const chosen = setup.examples.find(({ name }) => name === scenes.current.data.recipe?.name);
    for (const family of families) {
      show(family.element, family.family === chosen?.family);
      if (family.family === chosen?.family) family.draw();
    }
    setText(credit, chosen?.credit ?? "");
    for (const part of [opening, ...tiles, mine]) part.draw();
  }

  return { element, draw };
}
