// While the reader points at a term, the marks of its roles are lit and the others are quiet.
/** @import { App } from "../app.js" */

/**
 * The value of `data-light`, which plot.css reads, for something that has these roles.
 * @param {App} app
 * @param {string[]} roles
 * @returns {"lit" | "quiet" | null}
 */
export function lightOf(app, ...roles) {
  const lit = app.litRoles;
  if (lit.length === 0) return null;
  return roles.some((role) => lit.includes(role)) ? "lit" : "quiet";
}
