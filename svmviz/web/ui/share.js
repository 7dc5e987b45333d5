// The dialog that turns the scene into a link, a QR code and a file.
/** @import { App } from "../app.js" */
import { button, html, setText, show, svg } from "../dom.js";
import { errand, messageOf } from "../files/errand.js";
import { saveScene } from "../files/scenes.js";
import { copyable, dialog } from "./dialog.js";
import { embedSnippet } from "./embed.js";
import { enterFullscreen, leaveFullscreen } from "./fullscreen.js";

const QUIET_ZONE = 4;
const DENSE = 100; // modules a side, past which a phone must come close

/**
 * Whether a host means “this computer” to whoever opens it.
 * @param {string} hostname as a URL gives it, which has one spelling for each numeric address
 */
export function isThisComputer(hostname) {
  const patterns = [
    /^(.+\.)?localhost\.?$/,
    /^127(\.\d+){3}$/,
    /^0\.0\.0\.0$/,
    /^\[::1?\]$/,
    /^\[::ffff:7f[\da-f]{2}:[\da-f]+\]$/, // 127.0.0.0/8, written as IPv6
  ];
  return patterns.some((pattern) => pattern.test(hostname));
}

/**
 * A warning where nobody else can reach this page's address, and otherwise nothing.
 * @param {string} what cannot be opened
 */
function reachWarning(what) {
  if (!isThisComputer(location.hostname)) return "";
  return html(
    "p",
    { class: "unreachable", role: "note" },
    html("b", {}, `Only this computer can open ${what}. `),
    `The address ${location.hostname} means “this computer”. Send the scene as a file, which `,
    "others open with Import. Or run svmviz on a server that they can reach, and share from there.",
  );
}

/**
 * The code as large as it will go.
 * @param {App} app
 */
function enlargedCode(app) {
  const code = html("div", { class: "qr" });
  const close = button({}, () => element.close(), "Close");
  const sheet = html("div", {}, code, reachWarning("this code"), close);
  const element = html("dialog", { class: "enlarged", "aria-label": "The code, enlarged" }, sheet);
  element.onclose = leaveFullscreen;
  const followScreen = () => document.fullscreenElement || element.close();
  addEventListener("fullscreenchange", followScreen, { signal: app.signal });

  /** @param {string[]} modules */
  function open(modules) {
    code.replaceChildren(qrCode(modules));
    element.showModal();
    enterFullscreen(sheet);
  }

  return { element, open };
}

/** @param {string[]} modules rows of 0 and 1 */
function qrCode(modules) {
  const side = modules.length + 2 * QUIET_ZONE;
  const runs = modules.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "QR code of the link" },
    svg("rect", { width: side, height: side, fill: "white" }),
    svg("path", { d: runs.join(""), transform: `translate(${QUIET_ZONE} ${QUIET_ZONE})` }),
  );
}

/** @param {App} app */
export function shareDialog(app) {
  const [code, about] = [html("div", { class: "qr" }), html("p")];
  const link = copyable("The link", (text) => say(text));
  const embed = embedSnippet(app, (text) => say(text));
  const linkPart = html("div", {}, reachWarning("this link and its code"), link.element);
  embed.element.querySelector("summary")?.after(reachWarning("the embedded board"));
  const large = enlargedCode(app);
  /** @type {string[]} */
  let modules = [];
  const enlarge = button({}, () => large.open(modules), "Fill the screen with the code");
  const save = button({}, () => saveScene(app), "Save as a file");
  const { element, say } = dialog(
    "Share this scene",
    about,
    linkPart,
    code,
    html("div", { class: "row" }, enlarge, save),
    embed.element,
    large.element,
  );

  async function open() {
    for (const part of [linkPart, embed.element, code, enlarge]) show(part, false);
    setText(about, "Making the link…");
    say("");
    element.showModal();
    try {
      const address = location.origin + location.pathname;
      const response = await errand(app, "share", JSON.stringify({ scene: app.scene, address }));
      /** @type {{link: string | null, length: number, modules: string[] | null}} */
      const made = await response.json();
      link.box.value = made.link ?? "";
      modules = made.modules ?? [];
      code.replaceChildren(qrCode(modules));
      embed.setLink(made.link ?? "");
      for (const part of [linkPart, embed.element]) show(part, made.link !== null);
      for (const part of [code, enlarge]) show(part, made.modules !== null);
      const length = `${made.length.toLocaleString("en")} characters`;
      let text = "The link holds the whole scene. Nothing is stored on the server.";
      if (!made.link) text = `This scene is too large for a link (${length}). Share it as a file.`;
      else if (!made.modules)
        text = `This scene is too large for a QR code (${length}). Share the link, or the file.`;
      else if (made.modules.length > DENSE) text += " The code is dense: fill the screen with it.";
      setText(about, text);
    } catch (error) {
      setText(about, "");
      say(messageOf(error), true);
    }
  }

  return { element, open };
}
