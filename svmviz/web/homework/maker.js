// Builds the page of homework: an overview, or the exercise that is open.
/** @import { Maker } from "../pages/makers.js" */
/** @import { Mount } from "../pages/mount.js" */
/** @import { HomeworkPage } from "../types.js" */
import { App } from "../app.js";
import { listenToHistoryKeys } from "../input/keyboard.js";
import { layOut } from "../pages/layout.js";
import { exerciseColumn } from "./exercise-column.js";
import { Homework } from "./homework.js";
import { overview } from "./overview.js";
import { SheetTour } from "./sheet-tour.js";

/**
 * @param {HomeworkPage} page
 * @param {Mount} mount
 * @returns {Promise<Maker>}
 */
export async function homeworkMaker(page, mount) {
  const { backend } = mount;
  const homework = new Homework(page, backend);
  const setup = await homework.exerciseSetup();
  const followAddress = () => backend.pageInAddress === mount.name && mount.build();
  return (leaving) => {
    addEventListener("popstate", followAddress, { signal: leaving });
    if (!setup) return { root: overview(homework, leaving), app: null };
    const newTour = (/** @type {App} */ owner) => new SheetTour(owner, homework);
    const app = new App(setup, backend, () => mount.build(), newTour);
    app.tour.begin();
    const root = layOut(app, (_, pictures) => exerciseColumn(app, pictures, homework));
    listenToHistoryKeys(app, root);
    return { root, app };
  };
}
