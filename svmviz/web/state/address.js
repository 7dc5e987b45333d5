// Keeps the page's address in step with the place that is open.
import { PLACE_KEYS } from "./stops.js";

/** Marks the entries of the browser's history whose address this page has written. */
const OURS = "svmviz";

/**
 * Whether the address was written here. If not, the user has just arrived by a link or a menu.
 */
export const isAddressOurs = () => Boolean(history.state?.[OURS]);

/** The ID of the student whose own problems the address asks for, or null. */
export const studentInAddress = () => new URLSearchParams(location.search).get("student");

/**
 * @param {string} place a query such as "step=inside", or "" for the lesson's plain address
 * @param {object} options
 * @param {boolean} options.asNewEntry whether Back should return to the present address
 * @param {boolean} [options.whole] whether the article has more of the lesson than the route has
 */
export function writeAddress(place, { asNewEntry, whole = false }) {
  const rest = new URLSearchParams(location.search);
  for (const key of PLACE_KEYS) rest.delete(key);
  const query = [place, whole ? "whole" : "", String(rest)].filter(Boolean).join("&");
  const address = `${location.pathname}${query && `?${query}`}${location.hash}`;
  const state = { ...history.state, [OURS]: true };
  if (asNewEntry) history.pushState(state, "", address);
  else history.replaceState(state, "", address);
}
