// The places in a stop for what a phone has no room to pin: the second picture and the tools.
/** @import { Needs } from "../state/needs.js" */
/** @import { Pictures } from "../ui/pictures.js" */
/** @import { Surround } from "../ui/surround.js" */
import { html } from "../dom.js";
import { isNarrow } from "../state/mode.js";

/** @typedef {ReturnType<typeof placesInText>} Places */

/**
 * @param {Needs<"task">} needs
 * @param {Pictures} pictures
 * @param {Surround} surround
 */
export function placesInText({ task }, pictures, surround) {
  const chart = html("div", { class: "chart-place" });
  const tools = html("div", { class: "tool-place" });

  function arrange() {
    // A lecturer's scene has its own list of pictures.
    pictures.placeSmall(isNarrow() || !task.show ? chart : pictures.element);
    surround.placeTools(isNarrow() ? tools : null);
  }

  return { chart, tools, arrange };
}
