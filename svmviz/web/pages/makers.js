// How each kind of page is built. A maker has waited for all that it needs, and so works at once.
/** @import { Page, Setup } from "../types.js" */
/** @import { Mount } from "./mount.js" */
import { App } from "../app.js";
import { messageOf } from "../files/requests.js";
import { followLinks } from "../files/scenes.js";
import { withOwnProblems } from "../homework/own-problems.js";
import { listenToHistoryKeys } from "../input/keyboard.js";
import { studentInAddress } from "../learn/address.js";
import { mode } from "../state/mode.js";
import { layOut } from "./layout.js";
import { referencePage } from "./reference.js";

/** @typedef {{root: HTMLElement, app: App | null}} Shown */
/** @typedef {(leaving: AbortSignal) => Shown} Maker */

const BAD_ID_WARNING_MS = 60000;

/**
 * @param {Page} page
 * @param {Mount} mount
 * @returns {Promise<Maker>}
 */
export async function makerOf(page, mount) {
  switch (page.kind) {
    case "lesson":
      return lessonMaker(page, mount);
    case "homework":
      // Most visits never need its modules.
      return (await import("../homework/maker.js")).homeworkMaker(page, mount);
    case "reference":
      return () => ({ root: referencePage(page, mount.backend), app: null });
  }
}

/**
 * @param {Setup} page
 * @param {Mount} mount
 * @returns {Promise<Maker>}
 */
async function lessonMaker(page, mount) {
  const student = studentInAddress();
  let [setup, warning] = [page, ""];
  try {
    if (student !== null) setup = await withOwnProblems(page, student, mount.backend);
  } catch (error) {
    warning = `${messageOf(error)} So these are the usual problems, and not a student’s own.`;
  }
  return () => {
    if (mode.presenting) {
      for (const look of Object.values(setup.looks))
        Object.assign(look, { width: 1.5 * look.width, radius: 1.3 * look.radius });
    }
    const app = new App(setup, mount.backend, () => mount.build());
    if (!mode.embedded) app.tour.begin();
    if (warning) app.warn(warning, BAD_ID_WARNING_MS);
    const root = layOut(app);
    listenToHistoryKeys(app, root);
    followLinks(app);
    return { root, app };
  };
}
