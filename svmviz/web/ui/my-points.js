// The user's own sets: the newest, the earlier ones, and the buttons that forget them.
/** @import { App } from "../app.js" */
import { button, html, set, setText, show, watcher } from "../dom.js";
import { mySets, useNewestSet, useSet } from "../state/my-sets.js";
import { samePoints } from "../state/own-sets.js";
import { thumbnail, tile } from "./tile.js";

const RULE =
  "Your points are the set that you last edited by hand or imported from a table, in any lesson. " +
  "An example, a link or a scene file becomes a new set of yours only when you edit it.";

/**
 * `newest` is the tile for the newest set, and `element` has the rest.
 * @param {App} app
 */
export function myPoints(app) {
  const { storage } = app;
  const newest = tile(app, "Use my points", html("span"), () => useNewestSet(app));
  set(newest, { title: RULE });
  const earlier = html("div", { class: "tiles" });
  const elsewhere = html("p", { class: "hint" });
  const problem = html("p", { class: "hint", "data-testid": "storage-problem" });
  const setOnBoard = () =>
    app.scene.data.origin === "user"
      ? storage.sets.all.find(({ data }) => samePoints(data, app.scene.data))
      : undefined;

  const forgetOne = button(
    { title: "Remove the set that is on the board from this browser’s storage" },
    () => {
      const shown = setOnBoard();
      if (shown && confirm(`Forget this set of ${shown.data.points.length} points?`))
        app.forgetSet(shown.id);
    },
    "Forget this set",
  );
  const forgetAll = button(
    { title: "For a shared computer: leave none of your points in this browser" },
    () => {
      if (confirm("Forget all your sets, and put each lesson’s example back on its board?"))
        app.forgetAllSets();
    },
    "Forget all my sets",
  );
  const element = html(
    "div",
    { class: "my-sets", role: "group", "aria-label": "My sets" },
    earlier,
    html("p", { class: "hint" }, `${RULE} This browser keeps your sets until you forget them.`),
    elsewhere,
    problem,
    html("div", { class: "row" }, forgetOne, forgetAll),
  );
  const setsChanged = watcher();

  function draw() {
    if (app.sync.draft) return;
    const { all, unreadableCount } = storage.sets;
    const sets = mySets(app);
    const [first, ...older] = sets;
    if (setsChanged(...sets)) {
      const data = first?.data ?? app.setup.blank;
      newest.firstChild?.replaceWith(thumbnail(app, data, !data.stretched));
      earlier.replaceChildren(
        ...older.map(({ data, time }) => {
          const picture = thumbnail(app, data, !data.stretched);
          const made = tile(app, `My earlier ${data.points.length}`, picture, () =>
            useSet(app, data),
          );
          set(made, { title: `Last edited on ${new Date(time).toLocaleString()}` });
          return made;
        }),
      );
    }
    const shown = setOnBoard();
    for (const [k, one] of [newest, ...earlier.children].entries())
      set(one, { "aria-pressed": shown !== undefined && shown === sets[k] });
    set(newest, { disabled: first ? null : "" });
    show(forgetOne, shown !== undefined);
    show(element, all.length + unreadableCount > 0);
    const unfitCount = all.length - sets.length;
    show(elsewhere, unfitCount > 0);
    setText(
      elsewhere,
      `Sets with more than two classes are offered only in the lesson at /more-classes: ${unfitCount}.`,
    );
    const unreadable = unreadableCount
      ? `Stored sets that are damaged or from a newer version are not shown: ${unreadableCount}.`
      : "";
    setText(problem, `${storage.problem} ${unreadable}`.trim());
  }

  return { newest, element, draw };
}
