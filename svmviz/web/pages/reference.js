// A page of text alone: the glossary, the index of statements, or the corrections.
/** @import { Backend, ReferencePage } from "../types.js" */
import { html, set, trusted } from "../dom.js";

/**
 * @param {ReferencePage} page
 * @param {Backend} backend
 */
export function referencePage({ title, body, site }, backend) {
  const text = trusted("div", { class: "prose" }, body.html);
  // The text links to a lesson as ./NAME#SCENE, and only the host knows where that is.
  const firstLesson = site.routes[0].lessons[0].name;
  for (const link of text.querySelectorAll("a")) {
    // A screen reader takes no name from a formula.
    if (link.querySelector("math")) set(link, { "aria-label": link.textContent });
    const lesson = /^\.\/([^#]*)/.exec(link.getAttribute("href") ?? "")?.[1];
    if (lesson !== undefined) link.href = backend.addressOf(lesson || firstLesson) + link.hash;
  }
  return html("div", { class: "page reference" }, html("h1", {}, title), text);
}
