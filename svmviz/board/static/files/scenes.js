// Scenes that come from a link or a file, or go to one.
/** @import { App } from "../app.js" */
/** @import { Scene } from "../types.js" */
import { mode } from "../state/mode.js";
import { download, errand, messageOf } from "./errand.js";

const LINK_WARNING_MS = 60000;

/** @type {Scene | null} on its way to its own lesson's page */
let travelling = null;

/**
 * @param {App} app
 * @param {Scene} scene
 */
export function showScene(app, scene) {
  if (scene.lesson === app.scene.lesson) return app.takeScene(scene);
  travelling = scene;
  app.go(scene.lesson);
}

/**
 * @param {App} app
 * @param {Blob | string} source a file, or a link
 */
export async function openScene(app, source) {
  const response = await errand(app, "open", source, source instanceof Blob ? "file" : "link");
  showScene(app, await response.json());
}

/** @param {App} app */
export function followLinks(app) {
  async function look() {
    if (!location.hash.startsWith("#scene")) return;
    app.sync.paused = true;
    try {
      await openScene(app, location.hash);
      // Left in the address, the link would undo the user's edits at every reload.
      if (!mode.embedded)
        history.replaceState(history.state, "", location.pathname + location.search);
    } catch (error) {
      app.warn(messageOf(error), LINK_WARNING_MS);
    }
    app.sync.paused = false;
    app.sync.pump();
  }
  if (travelling?.lesson === app.scene.lesson) app.takeScene(travelling);
  travelling = null;
  addEventListener("hashchange", look, { signal: app.signal });
  look();
}

/** @param {App} app */
export function saveScene(app) {
  // A list of numbers goes on one line. No string can match, since JSON escapes its line ends.
  const text = JSON.stringify(app.scene, null, 2).replace(
    /\[\n[-+\de.,\s]+\]/g,
    (list) => `[${list.slice(1, -1).trim().replace(/\s+/g, " ")}]`,
  );
  download(app, new Blob([`${text}\n`], { type: "application/json" }), ".json");
}
