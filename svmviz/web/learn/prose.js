// The guides' own plain text as elements. svmviz/kit/tasks.py describes its few marks.
/** @import { App } from "../app.js" */
/** @import { Markup } from "../types.js" */
import { html, trusted } from "../dom.js";
import { term } from "./terms.js";

const TERM = /\[([^[\]]+)\]\(([a-z][a-z0-9-]*)\)/;
const LOWERED = /_(\{.*?\}|.)/;
/** The spaces at which a line must not break, as in “α > 0” or “#3 (1, 2)”. */
const GLUED = / (?=[=<>≤≥])|(?<=[=<>≤≥]|\(−?[\d./]+,|[⟨(]\w,) |(?<=#\d+) (?=\()/g;

/**
 * @param {string} text with no terms
 * @returns {(Node | string)[]}
 */
export function withSubscripts(text) {
  const parts = text.replace(GLUED, "\u00a0").split(LOWERED);
  return parts.map((part, k) => (k % 2 ? html("sub", {}, part.replace(/[{}]/g, "")) : part));
}

/**
 * @param {App} app
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function inline(app, text) {
  const nodes = [];
  // The parts are: plain text, then a term's words and its key, then plain text again, and so on.
  const parts = text.split(TERM);
  for (let k = 0; k < parts.length; k += 3) {
    nodes.push(...withSubscripts(parts[k]));
    if (k + 2 < parts.length) nodes.push(term(app, parts[k + 2], withSubscripts(parts[k + 1])));
  }
  return nodes;
}

/** For a button or a list, which cannot hold a term. @param {string} text */
export const withoutTerms = (text) => text.replace(new RegExp(TERM, "g"), "$1");

/** A relation with few words in it, which does not end as a sentence does. @param {string} text */
function isFormula(text) {
  const words = text.match(/\p{Script=Latin}{4,}/gu) ?? [];
  return /[=≤≥<>≈]/.test(text) && words.length <= 6 && !/[.:?]$/.test(text);
}

/**
 * @param {App} app
 * @param {string | Markup} text a guide's, with a blank line between paragraphs, or a lecturer's
 * @returns {HTMLElement[]}
 */
export function paragraphs(app, text) {
  if (typeof text !== "string") return [...trusted("div", {}, text.html).querySelectorAll("p")];
  const parts = text.split("\n\n").filter(Boolean);
  return parts.map((part) =>
    html("p", { class: isFormula(part) ? "formula" : null }, ...inline(app, part)),
  );
}
