// The guides' own text, in which an underscore lowers the next character or a group in braces.
import { html } from "../dom.js";

/** @param {string} text */
export function prose(text) {
  // A line must not break inside “α > 0” or “#3 (1, 2)”.
  const glued = text.replace(
    / (?=[=<>≤≥])|(?<=[=<>≤≥]|\(−?[\d./]+,|[⟨(]\w,) |(?<=#\d+) (?=\()/g,
    "\u00a0",
  );
  const parts = glued.split(/_(\{.*?\}|.)/);
  return parts.map((part, k) => (k % 2 ? html("sub", {}, part.replace(/[{}]/g, "")) : part));
}

/**
 * @param {string} text
 * @param {string | null} kind a class
 */
export const paragraph = (text, kind = null) => html("p", { class: kind }, ...prose(text));
