// Scenes that come from a link or a file, or go to one.
/** @import { App } from "../app.js" */
/** @import { NotationName, Scene } from "../types.js" */
import { mode } from "../state/mode.js";
import { asSceneLink, holdsPointsAlone } from "./points-link.js";
import { download, fileRequest, messageOf } from "./requests.js";

const LINK_WARNING_MS = 60000;

/** @type {{lesson: string, show: (app: App) => void} | null} waits for its lesson's page to open */
let awaited = null;

/**
 * @param {App} app
 * @param {string} lesson
 * @param {(app: App) => void} show is called on that lesson's page
 */
function showIn(app, lesson, show) {
  if (lesson === app.scene.lesson) return show(app);
  awaited = { lesson, show };
  app.go(lesson);
}

/**
 * Open a lesson on the points that are on this board.
 * @param {App} app
 * @param {string} lesson
 */
export function takePointsTo(app, lesson) {
  const { data } = app.scene;
  showIn(app, lesson, (there) => there.takePoints(data));
}

/**
 * @param {App} app
 * @param {Blob | string} source a file, or a link
 */
async function readScene(app, source) {
  const isFile = source instanceof Blob;
  const response = isFile
    ? await fileRequest(app, "open", source, "file")
    : await fileRequest(app, "open", asSceneLink(source), "link");
  /** @type {Scene & {notation: NotationName | null}} */
  const { notation, ...scene } = await response.json();
  /** @type {(there: App, options?: {staysHere: boolean}) => void} */
  const show = (there, options) =>
    !isFile && holdsPointsAlone(source)
      ? there.takePoints(scene.data, options)
      : there.takeScene(scene, options);
  return { lesson: scene.lesson, notation, show };
}

/**
 * @param {App} app
 * @param {Blob | string} source a file, or a link
 */
export async function openScene(app, source) {
  const { lesson, notation, show } = await readScene(app, source);
  // As with an address that names it, the sender's notation lasts for this visit.
  if (notation) mode.notation = notation;
  showIn(app, lesson, show);
  if (lesson === app.scene.lesson && notation && notation !== app.setup.notation) app.rebuild();
}

/**
 * The engine may take long to start. A student who has gone on to Learn meanwhile stays there.
 * @param {App} app
 * @param {string} link
 */
async function openLink(app, link) {
  if (app.tour.isLearning) app.tour.explore();
  await app.backend.whenReady?.();
  const { lesson, show } = await readScene(app, link);
  if (!app.tour.isLearning) showIn(app, lesson, show);
  else if (lesson === app.scene.lesson) {
    show(app, { staysHere: true });
    app.tell("The link’s scene is now in Explore.");
  } else app.tell("The link is for another lesson. Go back to open it.");
}

/** @param {App} app */
export function followLinks(app) {
  async function look() {
    if (!/^#(scene|points)/.test(location.hash)) return;
    app.sync.awaitsLink = true;
    try {
      await openLink(app, location.hash);
      // Left in the address, the link would undo the user's edits at every reload.
      if (!mode.embedded)
        history.replaceState(history.state, "", location.pathname + location.search);
    } catch (error) {
      app.warn(messageOf(error), LINK_WARNING_MS);
    }
    app.sync.awaitsLink = false;
    app.refresh();
  }
  if (awaited?.lesson === app.scene.lesson) awaited.show(app);
  awaited = null;
  addEventListener("hashchange", look, { signal: app.signal });
  look();
}

/** @param {App} app */
export function saveScene(app) {
  const saved = { ...app.scene, notation: app.setup.notation };
  // A list of numbers goes on one line. No string can match, since JSON escapes its line ends.
  const text = JSON.stringify(saved, null, 2).replace(
    /\[\n[-+\de.,\s]+\]/g,
    (list) => `[${list.slice(1, -1).trim().replace(/\s+/g, " ")}]`,
  );
  download(app, new Blob([`${text}\n`], { type: "application/json" }), ".json");
}
