// The live sentence, which says what the picture means.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, html, set, setText, show, unhurried } from "../dom.js";
import { changeControl } from "../input/commands.js";
import { lessonLink } from "./lesson-link.js";

/**
 * @param {App} app
 * @returns {Part}
 */
export function sentence(app) {
  const text = html("span", { "data-testid": "sentence" });
  const link = lessonLink(app);
  const { point_limit } = app.setup;
  const sample = button(
    {},
    () => app.store.act("subsample"),
    `Use a random sample of ${point_limit}`,
  );
  const remedy = button({}, () => {
    const offered = app.sync.freshFrame?.remedy;
    if (offered) changeControl(app, offered, offered.value);
  });
  const element = html("p", { class: "sentence" }, text, " ", link.element, sample, remedy);

  function draw() {
    const words = app.sync.freshFrame?.sentence ?? app.sync.refusal;
    show(sample, app.scene.data.points.length > point_limit);
    setText(text, words);
    setText(remedy, app.sync.freshFrame?.remedy?.text ?? "");
    show(remedy, remedy.textContent !== "");
    set(element, { "data-empty": words === "" });
    link.draw();
  }

  return unhurried(app, { element, draw });
}
