// The entry: builds a page once, and then follows Streamlit's updates.
/** @import { Component } from "./types.js" */
import { Mount } from "./pages/mount.js";
import { ServerBackend } from "./streamlit/backend.js";
import { declareMathsFont, fetchSheets } from "./style.js";
import { startTheme } from "./ui/theme.js";

/** @type {WeakMap<ShadowRoot, {mount: Mount, backend: ServerBackend}>} */
const mounted = new WeakMap();

/** @type {CSSStyleSheet[]} */
let sheets = [];

/**
 * Wait for this before the first `update`. It is not a top-level await, because WebKit hands a
 * second importer the module while that is still waiting.
 */
export const ready = fetchSheets().then((fetched) => {
  sheets = fetched;
});

declareMathsFont(new URL("maths.ttf", import.meta.url));
startTheme();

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
