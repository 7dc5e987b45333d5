// What the static site adds to the menu: the state of the offline copy, and the licences.
import { html, setText } from "../dom.js";
import { SITE } from "./files.js";

export function menuEntries() {
  const offline = html("p", { "data-testid": "offline" });
  const licences = html("a", { href: `${SITE}licences/`, target: "_blank" }, "Licences");
  return {
    element: html("div", { class: "hint" }, offline, licences),
    sayOfOffline: (/** @type {string} */ text) => setText(offline, text),
  };
}
