// The board's entry: lays the parts out once, then follows Streamlit's updates.
/** @import { Component } from "./types.js" */
import { App } from "./app.js";
import { followLinks } from "./files/scenes.js";
import { listenToHistoryKeys } from "./input/keyboard.js";
import { mode } from "./state/mode.js";
import { layOut } from "./ui/layout.js";

/** @type {WeakMap<ShadowRoot, {app: App, root: HTMLElement}>} */
const mounted = new WeakMap();

const STYLES = ["layout", "controls", "sliders", "plot", "table", "dialogs", "guide", "modes"];
const sheets = STYLES.map(() => new CSSStyleSheet());

/**
 * Wait for this before the first `update`. It is not a top-level await, because WebKit hands a
 * second importer the module while that is still waiting.
 */
export const ready = Promise.all(
  STYLES.map(async (name, index) => {
    const response = await fetch(new URL(`style/${name}.css`, import.meta.url));
    if (!response.ok) throw new Error(`${name}.css came with status ${response.status}`);
    sheets[index].replaceSync(await response.text());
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
  const app = new App(component, () => {
    remove(component.parentElement);
    update(app.sync.component);
  });
  if (!mode.embedded) app.tour.resume();
  const root = layOut(app);
  // The words under the board come in both conventions, and this picks one.
  document.documentElement.dataset.notation = app.setup.notation;
  listenToHistoryKeys(app, root);
  component.parentElement.adoptedStyleSheets = sheets;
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
