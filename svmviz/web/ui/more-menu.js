// The list at the end of the bar: a page's own entries, the theme, and the host's entries.
import { html, icon } from "../dom.js";
import { themeList } from "./theme.js";

const TWO_SLIDERS =
  "M2 5h6M12 5h2M2 11h2M8 11h6M8 5a2 2 0 1 0 4 0a2 2 0 1 0-4 0M4 11a2 2 0 1 0 4 0a2 2 0 1 0-4 0";

/**
 * What a button of the bar shows. A narrow screen has room only for the icon.
 * @param {string} path of the icon
 * @param {string} name
 */
export const iconAndName = (path, name) => [icon(path), html("span", { class: "name" }, name)];

/**
 * @param {(Node | string)[]} entries
 * @param {HTMLElement | undefined} hostEntries
 * @param {AbortSignal} signal
 */
export function moreMenu(entries, hostEntries, signal) {
  const summary = html(
    "summary",
    { role: "button", title: "More" },
    ...iconAndName(TWO_SLIDERS, "More"),
  );
  const list = html("div", {}, ...entries, themeList(), hostEntries ?? "");
  const element = html("details", { class: "more" }, summary, list);

  function close() {
    // A dialog gives the focus back to whatever had it, which must still be on show.
    if (element.matches(":focus-within")) summary.focus();
    element.open = false;
  }

  element.onkeydown = (event) => {
    if (event.key === "Escape") close();
  };
  const closeFromOutside = (/** @type {Event} */ event) => {
    if (!event.composedPath().includes(element)) element.open = false;
  };
  addEventListener("pointerdown", closeFromOutside, { signal });
  addEventListener("keyup", closeFromOutside, { signal });

  return { element, close };
}
