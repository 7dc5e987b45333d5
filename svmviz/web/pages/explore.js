// The column of Explore: the live sentence, the controls, the numbers, and one more thing at a time.
/** @import { App } from "../app.js" */
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
/** @import { Pictures } from "../ui/pictures.js" */
/** @import { Surround } from "../ui/surround.js" */
import { button, html, set, setText, show } from "../dom.js";
import { actions, controls } from "../ui/controls.js";
import { exampleStrip, examples } from "../ui/examples.js";
import { pointsTab } from "../ui/points-tab.js";
import { precision, readouts } from "../ui/readouts.js";
import { sentence } from "../ui/sentence.js";
import { listenToTerms, prose } from "../ui/terms.js";

/** The figure can spare the height of a headline, and is wide enough for its sentence. */
const ROOMY = "(min-width: 1280px) and (min-height: 580px)";

/** @typedef {"charts" | "examples" | "points"} Tab */

/**
 * The charts, all the examples and the table of points share one place.
 * @param {Needs<"setup" | "signal" | "redraw" | "notices" | "selection" | "scenes" | "sync"
 *   | "view" | "navigation" | "tools" | "editor" | "saving">} needs
 * @param {Pictures} pictures
 * @returns {Part}
 */
function tabs(needs, pictures) {
  const { setup, redraw, scenes } = needs;
  const hasPoints = setup.point_limit > 0;
  const chartPlace = html("div", { class: "chart-place" });
  /** @type {Record<Tab, Part>} */
  const pages = {
    charts: { element: chartPlace, draw() {} },
    examples: examples(needs),
    points: pointsTab(needs),
  };
  /** @type {Tab} */
  let open = "charts";
  /** @type {(tab: Tab, title: string) => HTMLElement} */
  const tabButton = (tab, title) =>
    button(
      {},
      () => {
        open = tab;
        redraw();
      },
      title,
    );
  const buttons = {
    charts: tabButton("charts", "Charts"),
    examples: tabButton("examples", "All examples"),
    points: tabButton("points", "Points"),
  };
  const element = html(
    "section",
    { class: "drawer", "aria-label": "Charts and data" },
    hasPoints ? html("div", { class: "tabs" }, ...Object.values(buttons)) : "",
    ...(hasPoints ? Object.values(pages) : [pages.charts]).map((page) => page.element),
  );

  function draw() {
    setText(buttons.points, `Points (${scenes.current.data.points.length})`);
    show(buttons.charts, pictures.names.length > 1);
    for (const tab of /** @type {Tab[]} */ (Object.keys(pages))) {
      set(buttons[tab], { "aria-pressed": tab === open });
      show(pages[tab].element, tab === open);
    }
    // Whoever works on the points needs to see the board.
    pictures.placeSmall(open === "charts" ? chartPlace : null, { boardFirst: open !== "charts" });
    pages[open].draw();
  }

  return { element, draw };
}

/**
 * @param {App} app
 * @param {Pictures} pictures
 * @param {Surround} surround
 * @returns {Part}
 */
export function explore(app, pictures, surround) {
  const { setup } = app;
  const { title, statements, try_this } = setup;
  const words = sentence(app);
  const settings = [controls(app, setup.controls), actions(app, setup.actions)];
  const parts = [readouts(app), precision(app), tabs(app, pictures), exampleStrip(app)];
  const header = html(
    "header",
    { class: "explore-head" },
    html("h1", { tabindex: -1 }, title),
    html("p", { class: "hint" }, statements),
    words.element,
  );
  const body = html(
    "div",
    { class: "explore-body" },
    html("div", { class: "settings" }, ...settings.map((part) => part.element)),
    ...parts.map((part) => part.element),
    html("p", { class: "try" }, html("b", {}, "Try this. "), ...prose(app, try_this)),
  );
  const element = html("div", { class: "explore" }, body);
  listenToTerms(app, header);
  listenToTerms(app, body);
  const roomy = matchMedia(ROOMY);

  function draw() {
    // Over the figure, it leaves the column enough room for the whole of the second picture.
    const place = roomy.matches ? surround.headline : element;
    if (header.parentElement !== place) place.prepend(header);
    for (const part of [words, ...settings, ...parts]) part.draw();
  }

  return { element, draw };
}
