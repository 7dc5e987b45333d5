// The parts of a lesson's page, of the presenter's screen, and of an embedded board.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { guide, lessonHeader } from "../course/guide.js";
import { presenter } from "../course/presenter.js";
import { answerButton, hidesAnswer } from "../course/reveal.js";
import { html, set } from "../dom.js";
import { mode, shows } from "../state/mode.js";
import { announcer } from "./announcer.js";
import { board } from "./board.js";
import { actions, controls } from "./controls.js";
import { drawer } from "./drawer.js";
import { embeddedLinks } from "./embedded.js";
import { key } from "./key.js";
import { menu } from "./menu.js";
import { panels } from "./panels.js";
import { readouts, sentence, status } from "./readouts.js";
import { toolbar } from "./toolbar.js";

/**
 * On a large screen everything grows together, so that it can be read from as far away.
 * @param {App} app
 * @param {HTMLElement} root
 */
function keepZoomed(app, root) {
  const [width, height] = mode.presenting ? [1200, 675] : [1500, 830];
  const fit = () => {
    const zoom = Math.max(1, Math.min(innerWidth / width, innerHeight / height));
    root.style.setProperty(
      "--zoom",
      "currentCSSZoom" in root && !mode.embedded ? zoom.toFixed(2) : "1",
    );
  };
  addEventListener("resize", fit, { signal: app.signal });
  fit();
}

/** @param {App} app */
export function layOut(app) {
  const { title, tryThis, wide, pointLimit } = app.setup;
  /** @type {(make: (app: App) => Part, name?: string) => HTMLElement | ""} */
  const use = (make, name) => {
    if (name && !shows(name)) return "";
    const part = make(app);
    app.parts.push(part);
    return part.element;
  };
  const specs = app.setup.controls.filter(({ path }) => shows(path));
  const side = html(
    "section",
    { class: "side", "aria-label": "What the board shows" },
    mode.presenting ? use(presenter) : "",
    mode.presenting || mode.embedded ? "" : use(answerButton),
    use(sentence, "sentence"),
    specs.length ? use(() => controls(app, specs)) : "",
    use(actions, "actions"),
    use(readouts, "readouts"),
    use(panels, "panels"),
  );
  const shared = [
    use(toolbar, "tools"),
    html("div", { class: "centre" }, use(board), use(key, "key")),
  ];
  const root = html("div", { class: "lesson" });
  if (mode.presenting)
    root.append(
      html("header", {}, html("h1", {}, title)),
      ...shared,
      side,
      html("footer", {}, use(status)),
    );
  else if (mode.embedded) {
    root.append(
      ...shared,
      side.querySelector(":scope > :not(:empty), .readouts, .panels") ? side : "",
      html("footer", {}, use(embeddedLinks), use(status)),
    );
  } else {
    const left = html("div", { class: "left" }, use(guide), pointLimit ? use(drawer) : "");
    const footer = html(
      "footer",
      {},
      html("p", { class: "try" }, html("b", {}, "Try this: "), tryThis),
      use(status),
    );
    root.append(lessonHeader(app), use(menu), left, ...shared, side, footer);
  }
  root.append(use(announcer));
  for (const [name, applies] of Object.entries({
    wide,
    "no-drawer": !pointLimit,
    presenting: mode.presenting,
    embedded: mode.embedded,
    "no-tools": !shows("tools"),
  }))
    root.classList.toggle(name, applies);
  const draw = () => set(root, { "data-tour": app.tour.kind, "data-numbers": !hidesAnswer(app) });
  app.parts.push({ element: root, draw });
  keepZoomed(app, root);
  return root;
}
