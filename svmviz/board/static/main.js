// The component's entry: lays the parts out once, then follows Streamlit's updates.
/** @import { Component } from "./types.js" */
import { App } from "./app.js";
import { html } from "./dom.js";
import { followLinks } from "./files/scenes.js";
import { listenToHistoryKeys } from "./input/keyboard.js";
import { board } from "./ui/board.js";
import { actions, controls } from "./ui/controls.js";
import { drawer } from "./ui/drawer.js";
import { key } from "./ui/key.js";
import { menu } from "./ui/menu.js";
import { panels } from "./ui/panels.js";
import { readouts, sentence, status } from "./ui/readouts.js";
import { toolbar } from "./ui/toolbar.js";

/** @type {WeakMap<ShadowRoot, {app: App, root: HTMLElement}>} */
const mounted = new WeakMap();

const styles = await Promise.all(
  ["layout", "controls", "sliders", "plot", "table", "dialogs"].map(async (name) => {
    const response = await fetch(new URL(`style/${name}.css`, import.meta.url));
    return new CSSStyleSheet().replace(await response.text());
  }),
);
// A shadow root cannot declare fonts of its own.
document.fonts.add(
  new FontFace("svmviz maths", `url(${new URL("maths.ttf", import.meta.url)})`, {
    display: "swap",
  }),
);

/** @param {Component} component */
function mount(component) {
  const app = new App(component);
  const { title, statements, tryThis, wide, pointLimit } = app.setup;
  const use = (/** @type {import("./types.js").Part} */ part) => {
    app.parts.push(part);
    return part.element;
  };
  const root = html(
    "div",
    { class: `lesson${wide ? " wide" : ""}${pointLimit ? "" : " no-drawer"}` },
    html("header", {}, html("h1", {}, title), html("span", { class: "hint" }, statements)),
    use(menu(app)),
    use(toolbar(app)),
    html("div", { class: "centre" }, use(board(app)), use(key(app))),
    html(
      "section",
      { class: "side", "aria-label": "What the board shows" },
      use(sentence(app)),
      use(controls(app, app.setup.controls)),
      use(actions(app)),
      use(readouts(app)),
      use(panels(app)),
    ),
    html("footer", {}, html("p", {}, html("b", {}, "Try this: "), tryThis), use(status(app))),
    ...(pointLimit ? [use(drawer(app))] : []),
  );
  listenToHistoryKeys(app, root);
  component.parentElement.adoptedStyleSheets = styles;
  component.parentElement.append(root);
  followLinks(app);
  return { app, root };
}

/**
 * @param {App} app
 * @param {HTMLElement} root
 */
function followTheme(app, root) {
  // Streamlit's variables change at once, while the theme's name lags behind a switch.
  const [red, green, blue] = getComputedStyle(root)
    .color.match(/[\d.]+/g)
    ?.map(Number) ?? [0, 0, 0];
  app.palette = app.setup.palettes[red + green + blue > 384 ? "dark" : "light"];
  for (const [name, colour] of Object.entries(app.palette))
    root.style.setProperty(`--${name}`, colour);
}

/** @param {Component} component */
export function update(component) {
  const { app, root } = mounted.get(component.parentElement) ?? mount(component);
  mounted.set(component.parentElement, { app, root });
  app.sync.component = component;
  followTheme(app, root);
  app.sync.transport.fromFragment(component.data.reply);
  app.redraw();
}

/** @param {ShadowRoot} parent */
export function remove(parent) {
  mounted.get(parent)?.app.close();
  mounted.get(parent)?.root.remove();
  mounted.delete(parent);
}
