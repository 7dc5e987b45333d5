// The bar over every page: the site's name and menu, and at its end the list called More.
/** @import { Backend, Page } from "../types.js" */
import { html } from "../dom.js";
import { moreMenu } from "../ui/more-menu.js";
import { brand, siteMenu } from "../ui/site-menu.js";

/**
 * @param {Page} page
 * @param {{name: string, backend: Backend}} mount
 * @param {() => boolean} hasMode whether the user is in Learn or in Explore
 * @param {AbortSignal} signal
 */
export function bar(page, { name, backend }, hasMode, signal) {
  // A SCORM package has no other page to lead to.
  const start = backend.scormSheet
    ? html("div", { class: "site-menu" }, html("p", { class: "brand" }, ...brand(page.site)))
    : siteMenu(page.site, name, backend, hasMode, signal);
  const element = html("div", { class: "page bar" }, start);
  // A lesson has the list in its own menu, with more in it.
  if (page.kind !== "lesson")
    element.append(
      html("div", { class: "menu" }, moreMenu([], backend.menuEntries, signal).element),
    );
  return element;
}
