// Requests to the server that are not frames, and files on their way to the user.
/** @import { App } from "../app.js" */
import { html } from "../dom.js";

/**
 * Throws an error whose message is for the user.
 * @param {App} app
 * @param {"table" | "share" | "open" | "export"} name
 * @param {Blob | string} body
 * @param {string} option
 * @param {AbortSignal} signal
 */
export async function errand(app, name, body, option = "", signal = app.signal) {
  const most = app.setup.fileLimits[name];
  if (body instanceof Blob && body.size > most)
    throw new Error(`This file is larger than ${most / 1e6} MB, the limit.`);
  const address = `${app.sync.component.data.base}/errand/${name}?${new URLSearchParams({ option })}`;
  const response = await fetch(address, { method: "POST", body, signal }).catch(() => {
    throw new Error("The server did not answer. Your points are safe; try again in a moment.");
  });
  if (response.ok) return response;
  const ours = response.headers.get("content-type")?.startsWith("text/plain");
  throw new Error(
    ours ? await response.text() : `The server refused, with status ${response.status}.`,
  );
}

/** @param {unknown} error */
export const messageOf = (error) => /** @type {Error} */ (error).message;

/**
 * @param {App} app
 * @param {Blob} content
 * @param {string} ending
 */
export function download(app, content, ending) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: `svmviz-${app.scene.lesson}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
