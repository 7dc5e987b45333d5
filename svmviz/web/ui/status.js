// What the engine is busy with, and the button that stops it or lets it go on.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, html, set, setText, show } from "../dom.js";

/** @param {App["sync"]} sync */
function statusText({ late, waiting, working, stopped, outOfTime }) {
  if (late) return "Waiting for the server. Your edits are kept.";
  if (waiting) return "Waiting for a turn: the server is busy.";
  if (working) return "Computing…";
  if (stopped) return "Stopped.";
  return outOfTime ? "The time ran out." : "";
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function status(app) {
  const [text, bar] = [html("span"), html("progress", { "aria-label": "Progress" })];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const toggle = button({}, () => (app.sync.working ? app.sync.stopJob() : app.sync.resumeJob()));
  const element = html("p", { class: "status", "data-testid": "status" }, bar, text, toggle);

  function draw() {
    const { frame, late, working, stopped, outOfTime } = app.sync;
    const resume = frame?.progress ? "Continue" : "Run again";
    setText(toggle, working ? "Stop" : resume);
    show(toggle, working || stopped || outOfTime);
    setText(text, statusText(app.sync));
    show(element, text.textContent !== "");
    show(bar, working || late);
    // A bar with no value moves by itself.
    set(bar, { value: (late ? null : frame?.progress) ?? (calm.matches ? 0 : null) });
  }

  return { element, draw };
}
