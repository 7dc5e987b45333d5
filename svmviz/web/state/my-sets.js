// Which of the user's sets of points a lesson can show, and putting one on its board.
/** @import { App } from "../app.js" */
/** @import { Data } from "../types.js" */
import { fitsLesson } from "./classes.js";

/** Those that this lesson can show, newest first. @param {App} app */
export function mySets(app) {
  return app.storage.sets.all.filter(({ data }) => fitsLesson(data, app.setup.class_limit));
}

/**
 * @param {App} app
 * @param {Data} data one of the user's sets
 */
export function useSet(app, data) {
  app.own.edit((scene) => ({ ...scene, data }));
}

/** The newest is the one last edited by hand or imported, in any tab. @param {App} app */
export function useNewestSet(app) {
  const [newest] = mySets(app);
  if (newest) useSet(app, newest.data);
}
