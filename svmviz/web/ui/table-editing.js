// The cells of the table that can be typed in: coordinates, labels, and the names of both.
/** @import { App } from "../app.js" */
/** @import { Part, Point } from "../types.js" */
import { button, html, set, setText, show, watcher } from "../dom.js";
import { moveTo, reveal } from "../input/commands.js";
import { parse } from "../numbers.js";
import { CLASSES, classOf } from "../state/classes.js";
import * as edits from "../state/edits.js";

const LONGEST_NAME = 200;
/** @type {Record<string, "nextElementSibling" | "previousElementSibling">} */
const MOVES = {
  Enter: "nextElementSibling",
  ArrowDown: "nextElementSibling",
  ArrowUp: "previousElementSibling",
};

/**
 * A box that shows `value()`, and goes back to it after `take` has seen what was typed.
 * @param {App} app
 * @param {() => string} value
 * @param {(text: string) => void} take
 */
function box(app, value, take) {
  const element = html("input", { type: "text", autocomplete: "off", maxlength: LONGEST_NAME });
  const changed = watcher();
  element.onchange = () => {
    if (element.value !== value()) take(element.value);
    element.value = value();
    app.redraw();
  };
  return {
    element,
    draw() {
      if (changed(value())) element.value = element.title = value();
    },
  };
}

/**
 * @param {App} app
 * @param {"axes" | "classes"} key
 * @param {string[]} titles
 */
function nameBoxes(app, key, titles) {
  return titles.map((title, k) => {
    const names = () => app.scene.data[key];
    const made = box(
      app,
      () => names()[k] ?? "",
      (typed) => {
        const name = typed.trim().toWellFormed();
        const isTaken = names().some((other, position) => other === name && position !== k);
        if (!name || isTaken) app.warn("Each needs a name of its own.");
        else if (k < names().length) app.store.edit(edits.rename(key, k, name));
      },
    );
    set(made.element, { "aria-label": title });
    return made;
  });
}

/** @param {App} app */
export function editableHead(app) {
  const boxes = nameBoxes(app, "axes", ["Name of the first axis", "Name of the second axis"]);
  return {
    cells: [html("span", {}, "#"), ...boxes.map(({ element }) => element)],
    draw: () => {
      for (const one of boxes) one.draw();
    },
  };
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function classNames(app) {
  const possible = CLASSES.slice(0, app.setup.class_limit);
  const titles =
    possible.length > 2
      ? possible.map((_, k) => `Name of class ${k + 1}`)
      : ["Name of the +1 class", "Name of the −1 class"];
  const boxes = nameBoxes(app, "classes", titles);
  const places = possible.map(({ glyph }, k) => html("span", {}, glyph, boxes[k].element));
  return {
    element: html("div", { class: "class-names" }, ...places),
    draw: () => {
      for (const [k, one] of boxes.entries()) {
        show(places[k], k < app.scene.data.classes.length);
        one.draw();
      }
    },
  };
}

/**
 * @param {App} app
 * @param {number} index
 */
export function editableCells(app, index) {
  const flip = button({ "aria-label": `Flip point ${index + 1}`, title: "Flip its label" }, () =>
    app.store.edit(edits.flip(index)),
  );
  const boxes = [0, 1].map((k) => {
    const point = () => app.scene.data.points[index];
    const made = box(
      app,
      () => String(point()?.[k]),
      (typed) => {
        if (!point()) return;
        if (Number.isNaN(parse(typed)))
          return app.warn(
            `${app.scene.data.axes[k]} must be a number such as −1.5, not “${typed}”.`,
          );
        const gesture = {};
        moveTo(app, index, /** @type {Point} */ (point().with(k, parse(typed))), gesture);
        reveal(app, point(), gesture);
        app.rest();
      },
    );
    made.element.onfocus = () => app.select(index);
    made.element.onkeydown = (event) => {
      const row = made.element.closest("[role=row]")?.[MOVES[event.key]];
      if (!row) return;
      event.preventDefault();
      row.querySelectorAll("input")[k].select();
      row.querySelectorAll("input")[k].focus();
    };
    return made;
  });

  function draw() {
    const { labels, axes } = app.scene.data;
    setText(flip, `${classOf(labels[index]).glyph} ${index + 1}`);
    for (const [k, one] of boxes.entries()) {
      set(one.element, { "aria-label": `Point ${index + 1}, ${axes[k]}` });
      one.draw();
    }
  }

  return { cells: [flip, ...boxes.map(({ element }) => element)], draw };
}
