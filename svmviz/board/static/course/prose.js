// The guides' own text, in which an underscore lowers the next character or a group in braces.
import { html } from "../dom.js";

/** @param {string} text */
export function prose(text) {
  const parts = text.split(/_(\{.*?\}|.)/);
  return parts.map((part, k) => (k % 2 ? html("sub", {}, part.replace(/[{}]/g, "")) : part));
}

/**
 * @param {string} text
 * @param {string | null} kind a class
 */
export const paragraph = (text, kind = null) => html("p", { class: kind }, ...prose(text));
