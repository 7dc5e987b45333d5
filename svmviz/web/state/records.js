// What outlives the tab, in localStorage: progress, the route and the notation. See docs/scene-format.md.
import { browserStorage } from "./browser-storage.js";

const VERSION = 1;

/**
 * Empty if there is no record, if it is damaged, or if the browser bars its storage.
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} name
 * @returns {Record<string, any>}
 */
export function readRecord(place, name) {
  try {
    const record = JSON.parse(browserStorage(place).getItem(`svmviz.${name}`) ?? "{}");
    return record.version === VERSION ? record : {};
  } catch {
    return {};
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} name
 * @param {object} content
 * @returns {boolean} whether it was kept. A record of a later version is left alone.
 */
export function writeRecord(place, name, content) {
  try {
    const stored = /^\{"version":(\d+)/.exec(browserStorage(place).getItem(`svmviz.${name}`) ?? "");
    if (stored && Number(stored[1]) > VERSION) return false;
    browserStorage(place).setItem(
      `svmviz.${name}`,
      JSON.stringify({ version: VERSION, ...content }),
    );
    return true;
  } catch {
    return false;
  }
}

/** @returns {Record<string, {done: string[], of: number} | undefined>} by lesson */
export function readProgress() {
  const entries = Object.entries(readRecord("localStorage", "progress").lessons ?? {});
  return Object.fromEntries(entries.filter(([, lesson]) => Array.isArray(lesson?.done)));
}

/** @param {ReturnType<typeof readProgress>} lessons */
export const writeProgress = (lessons) => writeRecord("localStorage", "progress", { lessons });
