// The line under a board that is inside another page.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, html } from "../dom.js";

/**
 * The way back to the lecturer's scene, which is there whichever parts show, and the way out.
 * @param {App} app
 * @returns {Part}
 */
export function embeddedLinks(app) {
  let given = app.scene;
  const again = button({}, () => app.takeScene(given), "Start again");
  const whole = html(
    "a",
    { href: location.pathname + location.hash, target: "_blank" },
    "Open the whole lesson",
  );

  function draw() {
    // The address's scene comes after the board is built, and empties the history.
    const isUntouched = !app.store.history.past.length && !app.store.pending;
    if (isUntouched) given = app.scene;
    again.classList.toggle("idle", isUntouched);
  }

  return { element: html("div", { class: "row" }, again, whole), draw };
}
