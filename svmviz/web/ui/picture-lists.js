// The lists that choose among the board and the charts.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
/** @import { Pictures } from "./pictures.js" */
import { button, fill, html, icon, set, setText, show } from "../dom.js";

/**
 * @param {HTMLSelectElement} list
 * @param {Pictures} pictures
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
 * @param {App} app
 * @param {Pictures} pictures
 * @returns {Part}
 */
export function smallPictureBar(app, pictures) {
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
    show(element, !app.tour.show);
    if (app.sync.draft) return;
    const others = pictures.names.filter((name) => name !== pictures.largeName);
    show(list, others.length > 1);
    set(pictures.small, { "data-alone": others.length > 1 && !app.tour.show ? null : "" });
    offer(list, pictures, others, pictures.smallName);
  }

  return { element, draw };
}

/**
 * For a page with room for one picture only.
 * @param {App} app
 * @param {Pictures} pictures
 * @returns {Part}
 */
export function largePictureList(app, pictures) {
  const element = html("select", { "aria-label": "The picture" });
  element.onchange = () => pictures.choose({ large: element.value });
  return {
    element,
    draw() {
      if (!app.sync.draft && !element.matches(":focus"))
        offer(element, pictures, pictures.names, pictures.largeName);
    },
  };
}
