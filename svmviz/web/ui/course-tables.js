// For a lecturer: this board as an exercise for a course file.
/** @import { Needs } from "../state/needs.js" */
import { html } from "../dom.js";
import { messageOf } from "../errors.js";
import { copyable } from "./dialog.js";

/**
 * @param {Needs<"setup" | "scenes" | "requests">} needs
 * @param {(text: string, isFault?: boolean) => void} say
 */
export function courseTables({ setup, scenes, requests }, say) {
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
    const body = JSON.stringify({ scene: scenes.current, notation: setup.notation });
    try {
      toml.box.value = await (await requests.ask("toml", body)).text();
    } catch (error) {
      say(messageOf(error), true);
    }
  };
  return element;
}
