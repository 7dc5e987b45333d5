// A page of text alone: the glossary, the index of statements, or the corrections.
/** @import { ReferencePage } from "../types.js" */
import { html, trusted } from "../dom.js";

/** @param {ReferencePage} page */
export function referencePage({ title, body }) {
  const text = trusted("div", { class: "prose" }, body);
  return html("div", { class: "page reference" }, html("h1", {}, title), text);
}
