// The dialog that gives the picture and the results as files.
/** @import { App } from "../app.js" */
import { button, html, show } from "../dom.js";
import { download, errand, messageOf } from "../files/errand.js";
import { asPng, pictureOf } from "../files/picture.js";
import { saveScene } from "../files/scenes.js";
import { dialog, field, offer } from "./dialog.js";

/** @param {App} app */
export function exportDialog(app) {
  const subject = html("select");
  const subjects = field("Picture of", subject);
  /** @type {HTMLElement[]} */
  let holders = [];
  let leaving = new AbortController();

  function picture() {
    if (!app.sync.frame) throw new Error("There is no picture to export yet.");
    return pictureOf(app, holders[subject.selectedIndex]);
  }
  const computed = (/** @type {string} */ kind) => async () => {
    const shown = JSON.stringify({
      scene: app.scene,
      window: app.sync.window,
      notation: app.setup.notation,
    });
    const response = await errand(app, "export", shown, kind, leaving.signal);
    download(
      app,
      new Blob([await response.blob()], { type: "application/octet-stream" }),
      `.${kind}`,
    );
  };
  /** @type {(title: string, about: string, make: () => unknown) => HTMLElement} */
  const entry = (title, about, make) => {
    const press = async () => {
      say("Working on it…");
      try {
        await make();
        say(`${title}: saved with your downloads.`);
      } catch (error) {
        if (element.open) say(messageOf(error), true);
      }
    };
    return html("div", { class: "entry" }, button({}, press, title), html("span", {}, about));
  };
  const { element, say } = dialog(
    "Export",
    subjects,
    entry("SVG", "The picture, sharp at any size", () => download(app, picture(), ".svg")),
    entry("PNG", "The picture, 2,400 pixels wide", async () =>
      download(app, await asPng(picture()), ".png"),
    ),
    entry("Web page", "Interactive charts in one file, which works offline", computed("html")),
    entry("CSV", "The points with α, y·f and slack", computed("csv")),
    entry("LaTeX", "A worked solution, in fractions if it is linear and small", computed("tex")),
    entry("Python", "A script for these numbers, and the same in scikit-learn", computed("py")),
    entry("Scene file", "Everything that you set, to open again", () => saveScene(app)),
  );
  element.onclose = () => leaving.abort();

  function open() {
    const root = /** @type {ShadowRoot} */ (element.getRootNode());
    holders = [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(".board, figure"))];
    const titleOf = (/** @type {HTMLElement} */ holder) =>
      holder.querySelector("figcaption")?.textContent ?? "The board";
    offer(subject, [...holders.map(titleOf).entries()], 0);
    show(subjects, holders.length > 1);
    leaving = new AbortController();
    say("");
    element.showModal();
  }

  return { element, open };
}
