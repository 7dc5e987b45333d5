// The dialog that gives the picture and the results as files.
/** @import { App } from "../app.js" */

import { button, html, show } from "../dom.js";
import { asPng, boardPicture, chartPicture } from "../files/picture.js";
import { download, fileRequest, messageOf } from "../files/requests.js";
import { saveScene } from "../files/scenes.js";
import { hidesAnswer } from "../present/reveal.js";
import { dialog, field, offer } from "./dialog.js";

/** @param {App} app */
export function exportDialog(app) {
  const subject = html("select");
  const subjects = field("Picture of", subject);
  let leaving = new AbortController();

  function picture() {
    if (!app.sync.frame || app.sync.late) throw new Error("There is no picture to export yet.");
    const name = JSON.parse(subject.value);
    if (name === null) return boardPicture(app, /** @type {ShadowRoot} */ (element.getRootNode()));
    const chart = app.sync.frame.panels.find((panel) => panel.name === name);
    if (!chart || !("marks" in chart)) throw new Error("This chart is still being computed.");
    return chartPicture(app, chart, element);
  }
  const computed = (/** @type {string} */ kind) => async () => {
    const shown = JSON.stringify({
      scene: app.scene,
      window: app.sync.window,
      notation: app.setup.notation,
      task: app.sync.task,
      concealed: hidesAnswer(app),
    });
    const response = await fileRequest(app, "export", shown, kind, leaving.signal);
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
    entry(
      "CSV",
      app.setup.class_limit > 2
        ? "The points with their classes and results"
        : "The points with their weights, scores and slacks",
      computed("csv"),
    ),
    entry("LaTeX", "A worked solution, in fractions if it is linear and small", computed("tex")),
    entry("Python", "A script for these numbers, and the same in scikit-learn", computed("py")),
    entry("Scene file", "Everything that you set, to open again", () => saveScene(app)),
  );
  element.onclose = () => leaving.abort();

  function open() {
    const panels = hidesAnswer(app) ? [] : (app.sync.frame?.panels ?? []);
    /** @type {[string | null, string][]} */
    const pictures = [[null, "The board"]];
    for (const panel of panels)
      if ("title" in panel) pictures.push([panel.name, panel.title.plain]);
    const large = pictures.find(([name]) => name === app.sync.frame?.large);
    offer(subject, pictures, large?.[0] ?? null);
    show(subjects, pictures.length > 1);
    leaving = new AbortController();
    say("");
    element.showModal();
  }

  return { element, open };
}
