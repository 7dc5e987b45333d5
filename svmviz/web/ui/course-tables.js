// For a lecturer: this board as an exercise for a course file.
/** @import { App } from "../app.js" */
import { html } from "../dom.js";
import { fileRequest, messageOf } from "../files/requests.js";
import { copyable } from "./dialog.js";

/**
 * @param {App} app
 * @param {(text: string, isFault?: boolean) => void} say
 */
export function courseTables(app, say) {
  const toml = copyable("The exercise as TOML", say, { lines: 9 });
  const element = html(
    "details",
    {},
    html("summary", {}, "Set it as an exercise"),
    html("p", {}, "Paste this into your course file, and write the question and the condition."),
    toml.element,
  );
  element.ontoggle = async () => {
    if (!element.open) return;
    toml.box.value = "";
    const body = JSON.stringify({ scene: app.scene, notation: app.setup.notation });
    try {
      toml.box.value = await (await fileRequest(app, "toml", body)).text();
    } catch (error) {
      say(messageOf(error), true);
    }
  };
  return element;
}
