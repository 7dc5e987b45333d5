// The examples by thumbnail, their settings, and the lesson's own scenes.
/** @import { App } from "../app.js" */
/** @import { Data, Part } from "../types.js" */
import { button, html, set, setText, show, svg, watcher } from "../dom.js";
import { symbol } from "../plot/shapes.js";
import { boundsOf, Viewport } from "../plot/viewport.js";
import { withAt } from "../state/paths.js";
import { samePoints } from "../state/storage.js";
import { controls } from "./controls.js";

const THUMBNAIL_POINTS = 150;

/**
 * @param {App} app
 * @param {Pick<Data, "points" | "labels">} data
 * @param {boolean} equal
 */
function thumbnail(app, { points, labels }, equal) {
  const viewport = new Viewport(points.length ? boundsOf(points) : [0, 1, 0, 1], 52, 44, { equal });
  const stride = Math.ceil(points.length / THUMBNAIL_POINTS);
  const paths = [1, -1].map((label) => {
    const { shape, colour } = app.setup.looks[label > 0 ? "plus" : "minus"];
    const own = points
      .filter((_, index) => labels[index] === label)
      .filter((_, k) => k % stride === 0);
    const d = own.map((point) =>
      symbol(shape, points.length > 20 ? 1.3 : 2.3, viewport.toPixel(point)),
    );
    return svg("path", { d: d.join(""), fill: `var(--${colour})` });
  });
  return svg("svg", { viewBox: "0 0 52 44", "aria-hidden": true }, ...paths);
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function examples(app) {
  const { setup, own: store } = app;
  /** @type {(title: string, picture: Node, press: () => void) => HTMLElement} */
  const tile = (title, picture, press) =>
    button(
      { class: "tile" },
      () => {
        app.selected = null;
        press();
      },
      picture,
      html("span", {}, title),
    );

  const own = tile("This lesson’s example", thumbnail(app, setup.opening.data, true), () =>
    store.edit(() => setup.opening),
  );
  const use = (/** @type {Data} */ data) => store.edit((scene) => ({ ...scene, data }));
  const mine = tile("Use my points", html("span"), () => use(store.state.mine[0]));
  const earlier = html("div", { class: "tiles" });
  const tiles = setup.examples.map((example) =>
    tile(example.title, thumbnail(app, example, example.family !== "penguins"), () =>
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
    html("div", { class: "tiles own" }, own, mine),
    html("div", { class: "row", role: "group", "aria-label": "Special cases" }, ...scenes),
    html("div", { class: "tiles" }, ...tiles),
    ...families.map((family) => family.element),
    credit,
    earlier,
  );
  const newMine = watcher();

  function draw() {
    const { data } = app.scene;
    const chosen = setup.examples.find(({ name }) => name === data.recipe?.name);
    const [saved, ...older] = store.state.mine;
    set(own, {
      "aria-pressed": data.origin === "lesson" && samePoints(data, setup.opening.data),
    });
    set(mine, {
      "aria-pressed": saved !== undefined && data.origin === "user",
      disabled: saved ? null : "",
    });
    for (const [k, example] of setup.examples.entries()) {
      set(tiles[k], { "aria-pressed": data.origin === "example" && example === chosen });
    }
    for (const family of families) {
      show(family.element, family.family === chosen?.family);
      if (family.family === chosen?.family) family.draw();
    }
    setText(credit, chosen?.credit ?? "");
    if (!app.sync.draft && newMine(saved, ...older)) {
      earlier.replaceChildren(
        ...older.map((set) =>
          tile(`My earlier ${set.points.length}`, thumbnail(app, set, !set.stretched), () =>
            use(set),
          ),
        ),
      );
      mine.firstChild?.replaceWith(thumbnail(app, saved ?? setup.blank, !saved?.stretched));
    }
  }

  return { element, draw };
}
