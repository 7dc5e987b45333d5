// The examples by thumbnail, their settings, and the lesson's own scenes.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, html, set, setText, show } from "../dom.js";
import { samePoints } from "../state/own-sets.js";
import { withAt } from "../state/paths.js";
import { controls } from "./controls.js";
import { myPoints } from "./my-points.js";
import { thumbnail, tile } from "./tile.js";

/**
 * @param {App} app
 * @returns {Part}
 */
export function examples(app) {
  const { setup, own: store } = app;
  const own = tile(app, "This lesson’s example", thumbnail(app, setup.opening.data, true), () =>
    store.edit(() => setup.opening),
  );
  const mine = myPoints(app);
  const tiles = setup.examples.map((example) =>
    tile(app, example.title, thumbnail(app, example, example.family !== "penguins"), () =>
      store.act("example", (scene) => {
        const settings = scene.data.origin === "lesson" ? null : scene.data.recipe;
        return withAt(scene, "data.recipe", { ...(settings ?? setup.recipe), name: example.name });
      }),
    ),
  );
  const families = Object.entries(setup.exampleControls).map(([family, specs]) => ({
    family,
    ...controls(app, specs),
  }));
  const credit = html("p", { class: "hint" });
  const scenes = setup.scenes.map(({ name, title }) => button({}, () => store.act(name), title));
  const element = html(
    "div",
    { class: "examples" },
    html("div", { class: "tiles own" }, own, mine.newest),
    html("div", { class: "row", role: "group", "aria-label": "Special cases" }, ...scenes),
    html("div", { class: "tiles" }, ...tiles),
    ...families.map((family) => family.element),
    credit,
    mine.element,
  );

  function draw() {
    const { data } = app.scene;
    const chosen = setup.examples.find(({ name }) => name === data.recipe?.name);
    set(own, {
      "aria-pressed": data.origin === "lesson" && samePoints(data, setup.opening.data),
    });
    for (const [k, example] of setup.examples.entries()) {
      set(tiles[k], { "aria-pressed": data.origin === "example" && example === chosen });
    }
    for (const family of families) {
      show(family.element, family.family === chosen?.family);
      if (family.family === chosen?.family) family.draw();
    }
    setText(credit, chosen?.credit ?? "");
    mine.draw();
  }

  return { element, draw };
}
