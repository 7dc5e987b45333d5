// The messages that float over the large picture, where they are always in view.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
import { html, setText, show } from "../dom.js";
import { unitsOffer } from "./units.js";

/**
 * @param {Needs<"notices" | "scenes" | "sync" | "view" | "task">} needs
 * @returns {Part}
 */
export function floatingNotices(needs) {
  const { notices } = needs;
  const warning = html("p", { class: "notice warning", role: "alert" });
  const units = unitsOffer(needs);

  function draw() {
    setText(warning, notices.text);
    warning.classList.toggle("warning", !notices.isNews);
    show(warning, notices.text !== "");
    units.draw();
  }

  return { element: html("div", { class: "notices" }, warning, units.element), draw };
}
