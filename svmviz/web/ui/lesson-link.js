// The link that ends a live sentence. It opens another lesson on the points that are on the board.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { link, set, setText, show, watcher } from "../dom.js";
import { pointsFragment } from "../files/points-link.js";
import { takePointsTo } from "../files/scenes.js";

/**
 * @param {App} app
 * @returns {Part}
 */
export function lessonLink(app) {
  const element = link({}, () =>
    takePointsTo(app, app.sync.frame?.link?.lesson ?? app.tour.lesson),
  );
  const changed = watcher();
  let newestRequest = 0;

  /**
   * A new tab knows nothing of this one, so the address itself holds the points.
   * @param {string} lesson
   */
  async function writeAddress(lesson) {
    const request = ++newestRequest;
    set(element, { "aria-busy": true });
    const fragment = await pointsFragment(lesson, app.scene);
    if (request !== newestRequest) return;
    set(element, {
      href: app.backend.addressOf(lesson) + fragment,
      "aria-busy": null,
    });
  }

  function draw() {
    const onward = app.sync.freshFrame?.link;
    show(element, Boolean(onward));
    if (!onward) return;
    setText(element, `${onward.text} →`);
    if (!app.sync.draft && changed(onward.lesson, app.scene.data)) writeAddress(onward.lesson);
  }

  return { element, draw };
}
