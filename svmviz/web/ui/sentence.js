// The live sentence, which says what the picture means.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */

import { button, html, set, show, unhurried } from "../dom.js";
import { changeControl } from "../input/commands.js";
import { NO_TEXT, setPhrase, spokenName, verbatim } from "../texts.js";
import { lessonLink } from "./lesson-link.js";
import { setProse } from "./terms.js";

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
  const takeRemedy = () => {
    const offered = app.sync.freshFrame?.remedy;
    if (offered) changeControl(app, offered, offered.value);
  };
  const remedyWords = html("span");
  const remedy = button({}, takeRemedy, remedyWords);
  const element = html("p", { class: "sentence" }, text, " ", link.element, sample, remedy);

  function draw() {
    const words = app.sync.freshFrame?.sentence ?? verbatim(app.sync.refusal);
    show(sample, app.scene.data.points.length > point_limit);
    setProse(app, text, words);
    const offer = app.sync.freshFrame?.remedy?.text ?? NO_TEXT;
    setPhrase(remedyWords, offer);
    set(remedy, { "aria-label": spokenName(offer) });
    show(remedy, offer.plain !== "");
    set(element, { "data-empty": words.plain === "" });
    link.draw();
  }

  return unhurried(app, { element, draw });
}
