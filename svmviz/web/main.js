// The entry: builds a page once, and then follows Streamlit's updates.
/** @import { Component } from "./types.js" */
import { ServerBackend } from "./backend/server.js";
import { Mount } from "./pages/mount.js";

/** @type {WeakMap<ShadowRoot, {mount: Mount, backend: ServerBackend}>} */
const mounted = new WeakMap();

const STYLES = [
  ...["layout", "controls", "sliders", "plot", "table", "dialogs", "site-menu"],
  ...["text", "front", "explore", "learn", "present", "embedded"],
];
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
const MATHS_FONT = `url(${new URL("maths.ttf", import.meta.url)})`;
document.fonts.add(new FontFace("svmviz maths", MATHS_FONT, { display: "swap" }));
// In the text's own font, γ looks like the label y. So Greek letters and ‖ ⟨ ⟩ come from this one.
document.fonts.add(
  new FontFace("svmviz symbols", MATHS_FONT, {
    display: "swap",
    unicodeRange: "U+370-3FF, U+2016, U+27E8-27E9",
  }),
);

/**
 * Rejects if the page cannot be fetched.
 * @param {Component} component
 */
export async function update(component) {
  const parent = component.parentElement;
  const known = mounted.get(parent);
  if (known) {
    known.backend.follow(component);
    known.mount.followTheme();
    return;
  }
  const backend = new ServerBackend(component);
  const mount = new Mount(parent, component.data.page, backend);
  mounted.set(parent, { mount, backend });
  parent.adoptedStyleSheets = sheets;
  await mount.build().catch((error) => {
    mounted.delete(parent);
    throw error;
  });
}

/** @param {ShadowRoot} parent */
export function remove(parent) {
  mounted.get(parent)?.mount.close();
  mounted.delete(parent);
}
