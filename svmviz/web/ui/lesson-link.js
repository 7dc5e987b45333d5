// The link that ends a live sentence. It opens another lesson on the points that are on the board.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { html, set, setText, show, watcher } from "../dom.js";
import { pointsFragment } from "../files/points-link.js";
import { takePointsTo } from "../files/scenes.js";

/**
 * @param {App} app
 * @returns {Part}
 */
export function lessonLink(app) {
  const element = html("a");
  const changed = watcher();
  let newestRequest = 0;

  element.onclick = (event) => {
    const link = app.sync.frame?.link;
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || opensElsewhere) return;
    event.preventDefault();
    takePointsTo(app, link.lesson);
  };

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
      href: `${app.sync.component.data.base}/${lesson}${fragment}`,
      "aria-busy": null,
    });
  }

  function draw() {
    const link = app.sync.frame?.link;
    show(element, Boolean(link));
    if (!link) return;
    setText(element, `${link.text} →`);
    if (!app.sync.draft && changed(link.lesson, app.scene.data)) writeAddress(link.lesson);
  }

  return { element, draw };
}
