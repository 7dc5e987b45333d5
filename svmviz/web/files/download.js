// Files on their way to the user.
import { html } from "../dom.js";

/** Time for the browser to have begun the download, even if it asks the user first. */
const KEEP_MS = 60000;

/**
 * @param {Blob} content
 * @param {string} name of the file
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/** @type {(scene: {lesson: string}, ending: string) => string} */
export const fileNameOf = ({ lesson }, ending) => `svmviz-${lesson}.${ending}`;
