// The board: the picture on which the user's points are placed and dragged.
/** @import { App } from "../app.js" */
/** @import { Axis, Part } from "../types.js" */

import { html, set, watcher } from "../dom.js";
import { listenToKeys } from "../input/keyboard.js";
import { listenToPointer } from "../input/pointer.js";
import { upright } from "../plot/letters.js";
import { motionOf } from "../plot/motion.js";
import { picksLayer } from "../plot/picks.js";
import { plot } from "../plot/plot.js";
import { pointsLayer, showsCrowd } from "../plot/points.js";
import { unitsNote } from "./units.js";

/** @type {(title: string) => Axis} */
const axis = (title) => ({ title: upright(title), log: false, ticks: "any" });

/**
 * @param {App} app
 * @returns {Part}
 */
export function board(app) {
  const surface = plot(app, { main: true, inside: true });
  const points = pointsLayer(app);
  const motion = motionOf(app);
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
  const units = unitsNote(app);
  element.append(surface.element, points.element, picks.element, units.element);
  listenToPointer(app, element);
  listenToKeys(app, element);
  const observer = new ResizeObserver(([{ contentRect }]) => app.resize(contentRect));
  observer.observe(element);
  app.signal.addEventListener("abort", () => observer.disconnect());

  const newStep = motion.watch();
  const newPicture = watcher();
  function drawPicture() {
    units.draw();
    // An animation that has been overtaken would move the wrong things.
    if (newPicture(app.scene, app.viewport)) motion.stop();
    if (newStep() && motion.isAllowed) motion.keepTime(element);
    const pointsGlide = points.draw();
    const [across, up] = app.scene.data.axes;
    const x = app.stage?.x ?? axis(across);
    const y = app.stage?.y ?? axis(up);
    surface.draw(app.marks, app.viewport, x, y, pointsGlide);
    picks.draw();
    set(element, { "data-crowd": showsCrowd(app) });
  }

  let frameCount = 0;
  let lastFrame = app.sync.frame;
  function draw() {
    const { frame, settled, late, transport } = app.sync;
    // The old picture stays until the new one is whole, so that the points can glide between them.
    if (!motion.isAwaited) drawPicture();
    if (frame && frame !== lastFrame) frameCount++;
    lastFrame = frame;
    set(element, {
      "data-frame": frameCount,
      "data-settled": settled && !motion.isAwaited && !motion.isRunning,
      "data-late": late,
      "data-transport": transport.route,
      "data-tool": app.showsPoints ? app.tool : "none",
    });
  }

  return { element: html("div", { class: "stage" }, element), draw };
}
