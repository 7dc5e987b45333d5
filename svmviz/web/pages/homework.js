// Builds the page of homework: an overview, or the exercise that is open.
/** @import { HomeworkPage } from "../types.js" */
/** @import { Holder, Maker } from "./types.js" */
import { App } from "../app.js";
import { exerciseColumn } from "../homework/exercise-column.js";
import { Homework } from "../homework/homework.js";
import { overview } from "../homework/overview.js";
import { SheetExercise } from "../homework/sheet-exercise.js";
import { layOut } from "./layout.js";

/**
 * @param {HomeworkPage} page
 * @param {Holder} mount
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
    const exercise = new SheetExercise(setup, homework);
    const app = new App(setup, backend, () => mount.build(), exercise);
    exercise.openAnswer(app.task, exercise.firstAnswer);
    const root = layOut(app, {
      onlyColumn: (_, pictures, surround) =>
        exerciseColumn(app, pictures, surround, homework, exercise),
    });
    return { root, app };
  };
}
