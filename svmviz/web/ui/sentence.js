// The live sentence, which says what the picture means.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
import { button, html, set, show, unhurried } from "../dom.js";
import { NO_TEXT, setPhrase, spokenName, verbatim } from "../texts.js";
import { lessonLink } from "./lesson-link.js";
import { setProse } from "./terms.js";

/**
 * @param {Needs<"setup" | "notices" | "scenes" | "sync" | "task" | "navigation" | "editor">} needs
 * @returns {Part}
 */
export function sentence(needs) {
  const { setup, scenes, sync, editor } = needs;
  const text = html("span", { "data-testid": "sentence" });
  const link = lessonLink(needs);
  const { point_limit } = setup;
  const sample = button(
    {},
    () => scenes.store.act("subsample"),
    `Use a random sample of ${point_limit}`,
  );
  const takeRemedy = () => {
    const offered = sync.freshFrame?.remedy;
    if (offered) editor.changeControl(offered, offered.value);
  };
  const remedyWords = html("span");
  const remedy = button({}, takeRemedy, remedyWords);
  const element = html("p", { class: "sentence" }, text, " ", link.element, sample, remedy);

  function draw() {
    const words = sync.freshFrame?.sentence ?? verbatim(sync.refusal);
    show(sample, scenes.current.data.points.length > point_limit);
    setProse(needs, text, words);
    const offer = sync.freshFrame?.remedy?.text ?? NO_TEXT;
    setPhrase(remedyWords, offer);
    set(remedy, { "aria-label": spokenName(offer) });
    show(remedy, offer.plain !== "");
    set(element, { "data-empty": words.plain === "" });
    link.draw();
  }

  return unhurried(sync, { element, draw });
}
