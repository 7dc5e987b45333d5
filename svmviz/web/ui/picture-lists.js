// The lists that choose among the board and the charts.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
import { button, fill, html, icon, set, setText, show } from "../dom.js";

/**
 * What the lists need of `Pictures`.
 * @typedef {object} PictureChoice
 * @property {string[]} names
 * @property {string} largeName
 * @property {string | undefined} smallName
 * @property {HTMLElement} small
 * @property {(name: string) => string} titleOf
 * @property {(names: {large?: string, small?: string}) => void} choose
 * @property {() => void} swap
 */

/**
 * @param {HTMLSelectElement} list
 * @param {PictureChoice} pictures
 * @param {string[]} names
 * @param {string | undefined} chosen
 */
function offer(list, pictures, names, chosen) {
  for (const [k, option] of fill(list, names.length, () => html("option")).entries()) {
    set(option, { value: names[k] });
    // What follows a colon may change in a drag, and the picture's own caption has it.
    setText(option, pictures.titleOf(names[k]).split(":")[0]);
  }
  if (list.value !== chosen) list.value = chosen ?? "";
}

/**
 * Over the small picture: which one it is, and the button that makes it the large one.
 * @param {Needs<"sync" | "task">} needs
 * @param {PictureChoice} pictures
 * @returns {Part}
 */
export function smallPictureBar({ sync, task }, pictures) {
  const list = html("select", { "aria-label": "The small picture" });
  list.onchange = () => pictures.choose({ small: list.value });
  const swap = button(
    { class: "plain", title: "Swap places with the large picture" },
    () => pictures.swap(),
    icon("M9.5 2.5h4v4m0-4L9 7M6.5 13.5h-4v-4m0 4L7 9"),
    "Enlarge",
  );
  const element = html("div", { class: "picture-bar" }, list, swap);

  function draw() {
    show(element, !task.show);
    if (sync.draft) return;
    const others = pictures.names.filter((name) => name !== pictures.largeName);
    show(list, others.length > 1);
    set(pictures.small, { "data-alone": others.length > 1 && !task.show ? null : "" });
    offer(list, pictures, others, pictures.smallName);
  }

  return { element, draw };
}

/**
 * For a page with room for one picture only.
 * @param {Needs<"sync">} needs
 * @param {PictureChoice} pictures
 * @returns {Part}
 */
export function largePictureList({ sync }, pictures) {
  const element = html("select", { "aria-label": "The picture" });
  element.onchange = () => pictures.choose({ large: element.value });
  return {
    element,
    draw() {
      if (!sync.draft && !element.matches(":focus"))
        offer(element, pictures, pictures.names, pictures.largeName);
    },
  };
}
