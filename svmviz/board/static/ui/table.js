// The points as a table. Only the rows in sight exist, so thousands cost no more than twenty.
/** @import { App } from "../app.js" */
/** @import { Column, Part } from "../types.js" */
import { fill, html, set, setText, watcher } from "../dom.js";
import { reveal } from "../input/commands.js";
import { format } from "../numbers.js";

const ROW_HEIGHT = 23;

/**
 * @param {App} app
 * @param {() => Column[]} columnsOf
 * @param {boolean} withCoordinates
 * @returns {Part}
 */
export function table(app, columnsOf, withCoordinates) {
  const [head, body] = [
    html("div", { role: "row", class: "head" }),
    html("div", { role: "rowgroup" }),
  ];
  const element = html(
    "div",
    { class: "table", role: "table", "aria-label": "The points", tabindex: 0 },
    head,
    body,
  );
  const [changed, newSelection] = [watcher(), watcher()];
  let [top, height] = [0, 0];

  /** @param {Event} event */
  function indexOf({ target }) {
    const row = /** @type {Element} */ (target).closest("[data-row]");
    return row ? Number(row.getAttribute("data-row")) : null;
  }
  function measure() {
    [top, height] = [element.scrollTop, element.clientHeight];
    app.redraw();
  }
  body.onpointerover = (event) => app.hover(indexOf(event));
  body.onpointerleave = () => app.hover(null);
  body.onclick = (event) => {
    const index = indexOf(event);
    app.select(index);
    if (index !== null) reveal(app, app.scene.data.points[index]);
  };
  element.onscroll = measure;
  new ResizeObserver(measure).observe(element);

  /**
   * @param {Element} row
   * @param {string[]} texts
   * @param {string} role
   */
  function write(row, texts, role) {
    for (const [k, cell] of fill(row, texts.length, () => html("span", { role })).entries()) {
      setText(cell, texts[k]);
      set(cell, { title: texts[k].length > 6 ? texts[k] : null });
    }
  }

  function draw() {
    const { points, labels, axes } = app.scene.data;
    const columns = columnsOf();
    const { selected, highlighted, aligned } = app;
    if (!changed(app.scene.data, app.sync.frame, highlighted, top, height)) return;
    body.style.height = `${points.length * ROW_HEIGHT}px`;
    if (newSelection(selected) && typeof selected === "number") {
      const at = selected * ROW_HEIGHT;
      if (at < top || at > top + height - 2 * ROW_HEIGHT) element.scrollTop = at - height / 2;
    }
    const first = Math.min(Math.floor(top / ROW_HEIGHT), points.length);
    const count = Math.min(Math.ceil(height / ROW_HEIGHT), points.length - first);
    set(element, { "aria-rowcount": points.length + 1 });
    write(
      head,
      ["#", ...(withCoordinates ? axes : []), ...columns.map(({ title }) => title)],
      "columnheader",
    );
    fill(body, count, () => html("div", { role: "row" })).forEach((row, k) => {
      const index = first + k;
      const numbers = columns.map(({ values }) =>
        aligned ? format(values[index] ?? Number.NaN, 3) : "",
      );
      const name = `${labels[index] > 0 ? "●" : "■"} ${index + 1}`;
      write(
        row,
        [name, ...(withCoordinates ? points[index] : []).map((value) => format(value)), ...numbers],
        "cell",
      );
      row.style.top = `${index * ROW_HEIGHT}px`;
      set(row, {
        "data-row": index,
        "aria-rowindex": index + 2,
        class: `${labels[index] > 0 ? "plus" : "minus"}${index === highlighted ? " lit" : ""}`,
      });
    });
  }

  return { element, draw };
}
