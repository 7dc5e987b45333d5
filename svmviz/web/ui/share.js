// The dialog that gives a link to a step or to a scene, its QR code, a file, an embed and TOML.
/** @import { Needs } from "../state/needs.js" */
/** @import { SharedLink } from "../types.js" */
import { button, html, setText, show } from "../dom.js";
import { messageOf } from "../errors.js";
import { saveScene } from "../files/scenes.js";
import { courseTables } from "./course-tables.js";
import { copyable, dialog } from "./dialog.js";
import { embedSnippet } from "./embed.js";
import { enterFullscreen, leaveFullscreen } from "./fullscreen.js";
import { makeLink, qrCode, reachWarning } from "./qr.js";

const DENSE = 100; // modules a side, past which a phone must come close

/**
 * The code as large as it will go.
 * @param {Needs<"signal">} needs
 */
function enlargedCode({ signal }) {
  const code = html("div", { class: "qr" });
  const close = button({}, () => element.close(), "Close");
  const sheet = html("div", {}, code, reachWarning("this code"), close);
  const element = html("dialog", { class: "enlarged", "aria-label": "The code, enlarged" }, sheet);
  element.onclose = leaveFullscreen;
  const followScreen = () => document.fullscreenElement || element.close();
  addEventListener("fullscreenchange", followScreen, { signal });

  /** @param {string[]} modules */
  function open(modules) {
    code.replaceChildren(qrCode(modules));
    element.showModal();
    enterFullscreen(sheet);
  }

  return { element, open };
}

/** @param {SharedLink} made */
function aboutScene({ link, length, modules }) {
  const size = `${length.toLocaleString("en")} characters`;
  if (!link) return `This scene is too large for a link (${size}). Share it as a file.`;
  if (!modules)
    return `This scene is too large for a QR code (${size}). Share the link, or the file.`;
  const advice = modules.length > DENSE ? " The code is dense: fill the screen with it." : "";
  return `The link holds the whole scene, in your notation. Nothing is stored on the server.${advice}`;
}

/**
 * @param {Needs<"setup" | "signal" | "scenes" | "task" | "place" | "navigation" | "requests">}
 *   needs
 */
export function shareDialog(needs) {
  const { setup, scenes, task, place, navigation } = needs;
  const notation = `notation=${setup.notation}`;
  const [code, about] = [html("div", { class: "qr" }), html("p")];
  const link = copyable("The link", (text) => say(text));
  const embed = embedSnippet(needs, (text) => say(text));
  const linkPart = html("div", {}, reachWarning("this link and its code"), link.element);
  embed.element.querySelector("summary")?.after(reachWarning("the embedded board"));
  const asExercise = courseTables(needs, (text, isFault) => say(text, isFault));
  const large = enlargedCode(needs);
  /** @type {string[]} */
  let modules = [];
  const enlarge = button({}, () => large.open(modules), "Fill the screen with the code");
  const save = button({}, () => saveScene(scenes.current, setup.notation), "Save as a file");
  const sceneInstead = button({}, () => offer("scene"), "Share the board as it is now instead");
  const { element, say } = dialog(
    "Share",
    about,
    linkPart,
    code,
    html("div", { class: "row" }, enlarge, save, sceneInstead),
    embed.element,
    asExercise,
    large.element,
  );

  /** @param {"scene" | "place"} subject the board as it stands, or the place in the article */
  async function offer(subject) {
    const isScene = subject === "scene";
    for (const part of [linkPart, embed.element, code, enlarge]) show(part, false);
    if (sceneInstead.matches(":focus")) element.focus();
    show(sceneInstead, !isScene);
    for (const part of [save, asExercise]) show(part, isScene);
    asExercise.open = false;
    setText(about, "Making the link…");
    say("");
    try {
      const made = isScene
        ? await makeLink(
            needs,
            `${navigation.addressOf(navigation.lesson)}?${notation}`,
            scenes.current,
          )
        : await makeLink(needs, place.address);
      link.box.value = made.link ?? "";
      modules = made.modules ?? [];
      code.replaceChildren(qrCode(modules));
      embed.setLink(made.link ?? "");
      show(linkPart, made.link !== null);
      show(embed.element, made.link !== null && isScene);
      for (const part of [code, enlarge]) show(part, made.modules !== null);
      const aboutPlace = `The link opens “${task.stop?.title.plain}” from its start, in your notation.`;
      setText(about, isScene ? aboutScene(made) : aboutPlace);
    } catch (error) {
      setText(about, "");
      say(messageOf(error), true);
    }
  }

  function open() {
    offer(task.stop ? "place" : "scene");
    element.showModal();
  }

  return { element, open };
}
