// The verdict on a task that the student leaves before the engine has answered.
/** @import { App } from "../app.js" */
/** @import { Verdict } from "../types.js" */
import { fileRequest } from "../files/requests.js";

/**
 * Whether the task passes on the board as it is now. The answer may come after the page has gone.
 * @param {App} app
 */
export async function passesLater(app) {
  const { scene, sync, setup } = app;
  const shown = JSON.stringify({ scene, task: sync.task, notation: setup.notation });
  await app.backend.whenReady?.();
  try {
    const response = await fileRequest(app, "verdict", shown, "", new AbortController().signal);
    /** @type {Verdict | null} */
    const verdict = await response.json();
    return Boolean(verdict?.passed);
  } catch {
    return false; // the work is kept, and can be judged when its stop is next open
  }
}
