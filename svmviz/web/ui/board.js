// The main panel, with the notices that float over it.
/** @import { App } from "../app.js" */
/** @import { Axis, Part } from "../types.js" */
import { html, set, setText, show } from "../dom.js";
import { listenToKeys } from "../input/keyboard.js";
import { listenToPointer } from "../input/pointer.js";
import { picksLayer } from "../plot/picks.js";
import { plot } from "../plot/plot.js";
import { pointsLayer } from "../plot/points.js";
import { unitsNotice } from "./units.js";

/** @type {(title: string) => Axis} */
const axis = (title) => ({ title, log: false, ticks: "any" });

/**
 * @param {App} app
 * @returns {Part}
 */
export function board(app) {
  const [surface, points, units] = [
    plot(app, { main: true, inside: true }),
    pointsLayer(app),
    unitsNotice(app),
  ];
  const element = html("div", {
    class: "board",
    "data-testid": "board",
    "data-frame": 0,
    tabindex: 0,
    role: "application",
    "aria-label":
      "The board. Arrows move, Enter adds a point, N and P select one, F flips it, Delete removes it.",
  });
  const picks = picksLayer(app);
  element.append(surface.element, points.element, picks.element);
  const warning = html("p", { class: "notice warning", role: "alert" });
  listenToPointer(app, element);
  listenToKeys(app, element);
  const observer = new ResizeObserver(([{ contentRect }]) => app.resize(contentRect));
  observer.observe(element);
  app.signal.addEventListener("abort", () => observer.disconnect());

  let [frames, last] = [0, app.sync.frame];
  function draw() {
    const { frame, settled, late, transport } = app.sync;
    const [across, up] = app.scene.data.axes;
    surface.draw(app.marks, app.viewport, app.stage?.x ?? axis(across), app.stage?.y ?? axis(up));
    points.draw();
    picks.draw();
    units.draw();
    if (frame && frame !== last) frames++;
    last = frame;
    set(element, {
      "data-frame": frames,
      "data-settled": settled,
      "data-late": late,
      "data-transport": transport.route,
      "data-tool": app.showsPoints ? app.preferences.tool : "none",
    });
    setText(warning, app.warning);
    warning.classList.toggle("warning", !app.isNews);
    show(warning, app.warning !== "");
  }

  return {
    element: html(
      "div",
      { class: "stage" },
      element,
      html("div", { class: "notices" }, warning, units.element),
    ),
    draw,
  };
}
