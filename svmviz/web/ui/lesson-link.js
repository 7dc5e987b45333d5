// The link that ends a live sentence. It opens another lesson on the points that are on the board.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
import { html, link, set, show, watcher } from "../dom.js";
import { pointsFragment } from "../files/points-link.js";
import { takePointsTo } from "../files/scenes.js";
import { setPhrase, spokenName } from "../texts.js";

/**
 * @param {Needs<"setup" | "notices" | "scenes" | "sync" | "task" | "navigation">} needs
 * @returns {Part}
 */
export function lessonLink(needs) {
  const { scenes, sync, navigation } = needs;
  const words = html("span");
  const follow = () => takePointsTo(needs, sync.frame?.link?.lesson ?? navigation.lesson);
  const element = link({}, follow, words, " →");
  const changed = watcher();
  let newestRequest = 0;

  /**
   * A new tab knows nothing of this one, so the address itself holds the points.
   * @param {string} lesson
   */
  async function writeAddress(lesson) {
    const request = ++newestRequest;
    set(element, { "aria-busy": true });
    const fragment = await pointsFragment(lesson, scenes.current);
    if (request !== newestRequest) return;
    set(element, {
      href: navigation.addressOf(lesson) + fragment,
      "aria-busy": null,
    });
  }

  function draw() {
    const onward = sync.freshFrame?.link;
    show(element, Boolean(onward));
    if (!onward) return;
    setPhrase(words, onward.text);
    set(element, { "aria-label": spokenName(onward.text) });
    if (!sync.draft && changed(onward.lesson, scenes.current.data)) writeAddress(onward.lesson);
  }

  return { element, draw };
}
