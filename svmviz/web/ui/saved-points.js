// On a new visit each board starts from its example, so the user's own points would look lost.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
import { button, html, setText, show, watcher } from "../dom.js";
import { useNewestSet } from "./my-points.js";
import { thumbnail } from "./tile.js";

/**
 * Offers the newest set, for as long as the board has the lesson's own points.
 * @param {Needs<"setup" | "scenes" | "saving">} needs
 * @returns {Part}
 */
export function savedPointsOffer(needs) {
  const { scenes, saving } = needs;
  const [picture, words] = [html("span"), html("p")];
  const open = button({}, () => useNewestSet(needs), "Open my points");
  const element = html("div", { class: "saved-points", hidden: "" }, picture, words, open);
  const newSet = watcher();

  function draw() {
    const newest = scenes.current.data.origin === "lesson" ? saving.fittingSets.at(0) : undefined;
    if (!newSet(newest)) return;
    show(element, newest !== undefined);
    if (!newest) return;
    const { data } = newest;
    picture.replaceChildren(thumbnail(needs, data, !data.stretched));
    setText(words, `Your own points are saved in this browser (${data.points.length}).`);
  }

  return { element, draw };
}
