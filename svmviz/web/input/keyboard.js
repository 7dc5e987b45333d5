// The keys. ui/help.js lists them for users.
/** @import { App } from "../app.js" */
/** @import { Point, Tool } from "../types.js" */
import { rounded, toMultiple } from "../numbers.js";
import { handlesOf } from "../plot/points.js";
import { CLASSES, positionAddedBy } from "../state/classes.js";
import * as edits from "../state/edits.js";
import {
  bursts,
  moveTo,
  moveView,
  placeOf,
  placePoint,
  removePoint,
  reveal,
  showEveryPoint,
} from "./commands.js";

/** @type {Record<string, Point>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };
/** @type {Record<string, Point>} where the picture goes, in pixels */
const PANS = { a: [60, 0], d: [-60, 0], w: [0, 60], s: [0, -60] };

/**
 * @param {App} app
 * @param {HTMLElement} board
 */
export function listenToKeys(app, board) {
  /** @type {Record<string, Tool>} by key */
  const tools = { 3: "erase", 4: "flip" };
  for (const { key, role } of CLASSES.slice(0, app.setup.class_limit)) tools[key] = role;
  let burst = bursts();
  const centre = () =>
    app.viewport.tidy(app.viewport.fromPixel([app.size.width / 2, app.size.height / 2]), true);

  /**
   * @param {Point} direction
   * @param {boolean} coarse
   */
  function nudge(direction, coarse) {
    const from = app.selected === null ? (app.cursor ?? centre()) : placeOf(app, app.selected);
    const snap = app.snaps;
    const [x, y] = [app.viewport.x, app.viewport.y].map(({ gridStep }, k) => {
      const to = rounded(from[k] + direction[k] * (snap || coarse ? gridStep : gridStep / 10), 15);
      // Adding decimals in binary leaves dust near zero, far below any step.
      return direction[k] ? toMultiple(to, snap ? gridStep : gridStep / 1e9) : from[k];
    });
    const gesture = burst();
    if (app.selected === null) app.cursor = [x, y];
    else moveTo(app, app.selected, [x, y], gesture);
    reveal(app, app.selected === null ? [x, y] : placeOf(app, app.selected), gesture);
  }

  /** @param {number} step */
  function selectNext(step) {
    const all = [
      ...handlesOf(app).map(({ name }) => name),
      ...(app.showsPoints ? app.scene.data.points.keys() : []),
    ];
    const now = app.selected === null ? Math.min(-step, 0) : all.indexOf(app.selected);
    app.selected = all.at((now + step) % all.length) ?? null;
    app.hovered = null;
    burst = bursts();
    if (app.selected !== null) reveal(app, placeOf(app, app.selected));
  }

  /** @param {KeyboardEvent} event */
  function press({ key: typed, shiftKey }) {
    const key = typed.toLowerCase();
    const point = typeof app.selected === "number" ? app.selected : null;
    const { tool } = app;
    const acts = key === "enter" || key === " ";
    const asksToFlip = key === "f" || (acts && tool === "flip");
    const asksToErase = key === "delete" || key === "backspace" || (acts && tool === "erase");
    if (key in ARROWS) nudge(ARROWS[key], shiftKey);
    else if (key in PANS) moveView(app, { about: [0, 0], to: PANS[key], gesture: burst() });
    else if (key in tools) app.preferences.tool = tools[key];
    else if (key === "n" || key === "p") selectNext(key === "n" ? 1 : -1);
    else if (key === "+" || key === "=") moveView(app, { factor: 1.25 });
    else if (key === "-") moveView(app, { factor: 0.8 });
    else if (key === "0") showEveryPoint(app);
    else if (key === "escape") app.selected = null;
    else if (point !== null && asksToFlip && app.allows("flip")) app.store.edit(edits.flip(point));
    else if (point !== null && asksToErase && app.allows("erase")) {
      board.focus();
      removePoint(app, point);
    } else if (acts && app.selected === null && positionAddedBy(tool) >= 0) {
      app.cursor ??= centre();
      placePoint(app, app.cursor);
    } else return acts;
    return true;
  }

  board.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !press(event)) return;
    event.preventDefault();
    app.redraw();
  };

  board.addEventListener("focusin", ({ target }) => {
    const { point, handle } = /** @type {HTMLElement} */ (target).dataset;
    if (point !== undefined || handle !== undefined) app.select(handle ?? Number(point));
    else if (board.matches(":focus-visible:not(:active)")) app.cursor ??= centre();
    app.redraw();
  });

  board.onblur = () => {
    app.cursor = null;
    app.redraw();
  };
}

/**
 * For each box with typing that is not yet entered, the text that it held before.
 * @param {HTMLElement} root
 */
function watchTyping(root) {
  /** @type {WeakMap<Element, string>} */
  const textBefore = new WeakMap();
  const boxOf = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target);
  root.addEventListener("beforeinput", (event) => {
    const box = boxOf(event);
    if (!textBefore.has(box)) textBefore.set(box, box.value);
  });
  for (const type of ["change", "focusout"])
    root.addEventListener(type, (event) => textBefore.delete(boxOf(event)));
  return textBefore;
}

/**
 * Undo and redo, from anywhere on the page. Typing that is not yet entered is undone first.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function listenToHistoryKeys(app, root) {
  // Streamlit reruns on R, and cannot see that we are typing.
  root.onkeydown = (event) => event.stopPropagation();
  const textBefore = watchTyping(root);
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    const target = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
    // The text of a dialog's box, or of an exercise's answer, is never part of the scene.
    const isBox = target.matches?.("input[type=text], textarea");
    if (isBox && (!root.contains(target) || target.closest("dialog, .answers"))) return;
    // The browser's own undo could put back an older value, and leave the scene as it is.
    event.preventDefault();
    const isRedo = key === "y" || event.shiftKey;
    const untyped = textBefore.get(target);
    const holdsTyping = untyped !== undefined && untyped !== target.value;
    if (holdsTyping && isRedo) return;
    textBefore.delete(target);
    if (holdsTyping) target.value = untyped;
    else if (isRedo) app.store.redo();
    else app.store.undo();
  };
  addEventListener("keydown", listener, { capture: true, signal: app.signal });
}
