// Requests to the engine that are not for frames, and files on their way to the user.
/** @import { App } from "../app.js" */
/** @import { FileRequestName } from "../types.js" */
import { html } from "../dom.js";

/**
 * Throws an error whose message is for the user. svmviz/engine/files.py lists the requests.
 * @param {App} app
 * @param {FileRequestName} name
 * @param {Blob | string} body
 * @param {string} option
 * @param {AbortSignal} signal
 */
export async function fileRequest(app, name, body, option = "", signal = app.signal) {
  const most = app.setup.file_limits[name];
  if (body instanceof Blob && body.size > most)
    throw new Error(`This file is larger than ${most / 1e6} MB, the limit.`);
  return await app.backend.file(name, body, option, signal);
}

/** @param {unknown} error */
export const messageOf = (error) => /** @type {Error} */ (error).message;

/**
 * @param {App} app
 * @param {Blob} content
 * @param {string} ending
 */
export function download(app, content, ending) {
  save(content, `svmviz-${app.scene.lesson}${ending}`);
}

/**
 * @param {Blob} content
 * @param {string} name of the file
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
