// The site's own list, at the end of the bar: the theme, the offline copy and the licences.
import { html, icon, setText } from "../dom.js";
import { field } from "../ui/dialog.js";
import { SITE } from "./files.js";
import { THEMES } from "./theme.js";

const THREE_DOTS = "M8 3v.01M8 8v.01M8 13v.01";

/** @param {{first: string, choose: (theme: string) => void}} theme */
export function settings(theme) {
  const list = html("select");
  list.append(...Object.entries(THEMES).map(([name, title]) => new Option(title, name)));
  list.value = theme.first;
  list.onchange = () => theme.choose(list.value);
  const offline = html("p", { class: "hint", "data-testid": "offline" });
  const licences = html("a", { href: `${SITE}licences/`, target: "_blank" }, "Licences");
  const names = { role: "button", "aria-label": "Settings", title: "Settings" };
  const summary = html("summary", names, icon(THREE_DOTS));
  const content = html("div", {}, field("Theme", list), offline, licences);
  const element = html("details", { class: "page settings" }, summary, content);

  element.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    summary.focus();
    element.open = false;
  };
  const closeFromOutside = (/** @type {Event} */ event) => {
    if (!event.composedPath().includes(element)) element.open = false;
  };
  addEventListener("pointerdown", closeFromOutside);
  addEventListener("keyup", closeFromOutside);

  return { element, sayOfOffline: (/** @type {string} */ text) => setText(offline, text) };
}
