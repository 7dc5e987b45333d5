// The messages that float over the large picture, where they are always in view.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { html, setText, show } from "../dom.js";
import { unitsOffer } from "./units.js";

/**
 * @param {App} app
 * @returns {Part}
 */
export function notices(app) {
  const warning = html("p", { class: "notice warning", role: "alert" });
  const units = unitsOffer(app);

  function draw() {
    setText(warning, app.warning);
    warning.classList.toggle("warning", !app.isNews);
    show(warning, app.warning !== "");
    units.draw();
  }

  return { element: html("div", { class: "notices" }, warning, units.element), draw };
}
