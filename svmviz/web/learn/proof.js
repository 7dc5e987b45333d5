// A proof's lines, which the engine writes for the points on the board.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
import { button, html, set, setText, show, watcher } from "../dom.js";
import { NO_TEXT } from "../texts.js";
import { useNewestSet } from "../ui/my-points.js";
import { prose, setProse } from "../ui/terms.js";

/**
 * The line that is open, among those of the frame.
 * @param {Needs<"sync" | "task">} needs
 */
export function proofLine({ sync, task }) {
  const lines = sync.freshFrame?.proof ?? [];
  const number = Math.max(Math.min(task.line, lines.length - 1), 0);
  return {
    number,
    count: lines.length,
    text: lines[number] ?? NO_TEXT,
    earlier: lines.slice(0, number),
  };
}

/**
 * @param {Needs<"setup" | "scenes" | "sync" | "task" | "saving">} needs
 * @returns {Part}
 */
export function proofLines(needs) {
  const { task, saving } = needs;
  const earlier = html("ol", { class: "proof" });
  const line = html("div", { "data-testid": "proof-line", role: "status" });
  const counter = html("span", { class: "hint" });
  /** @param {number} by */
  function turn(by) {
    const { number, count } = proofLine(needs);
    if (number + by >= 0 && number + by < count) task.showLine(number + by);
  }
  const back = button({}, () => turn(-1), "Previous line");
  const next = button({ class: "primary" }, () => turn(1), "Next line");
  const mine = button({ class: "plain" }, () => useNewestSet(needs), "Use my points");
  const element = html(
    "div",
    { class: "live" },
    html("p", { class: "hint" }, "It runs on your points from Explore. Move them, and it follows."),
    html("div", { class: "task" }, line, html("div", { class: "row" }, back, next, counter, mine)),
    earlier,
  );
  const changed = watcher();

  function draw() {
    const { number, count, text, earlier: before } = proofLine(needs);
    setProse(needs, line, text);
    if (changed(...before.map((one) => one.html)))
      earlier.replaceChildren(...before.map((one) => html("li", {}, ...prose(needs, one))));
    setText(counter, count ? `Line ${number + 1} of ${count}` : "");
    // They are never truly disabled, which would drop the keyboard's focus.
    set(back, { "aria-disabled": number === 0 });
    set(next, { "aria-disabled": number + 1 >= count });
    show(mine, saving.fittingSets.length > 0);
  }

  return { element, draw };
}
