// What the engine is busy with, and the button that stops it or lets it go on.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, html, set, setText, show } from "../dom.js";

/** @param {App["sync"]} sync */
function statusText({ late, waiting, working, stopped, outOfTime, transport }) {
  if (transport.notice) return transport.notice.text;
  if (late && transport.route === "worker") return "Computing… Your edits are kept.";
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
  const retry = button({}, () => app.sync.transport.notice?.retry?.());
  setText(retry, "Try again");
  const parts = [bar, text, toggle, retry];
  const element = html("p", { class: "status", "data-testid": "status" }, ...parts);

  function draw() {
    const { frame, late, working, stopped, outOfTime, transport } = app.sync;
    const { notice } = transport;
    const resume = frame?.progress ? "Continue" : "Run again";
    setText(toggle, working ? "Stop" : resume);
    show(toggle, !notice && (working || stopped || outOfTime));
    show(retry, Boolean(notice?.retry));
    setText(text, statusText(app.sync));
    show(element, text.textContent !== "");
    show(bar, notice ? !notice.retry : working || late);
    const jobProgress = late ? null : frame?.progress;
    // A bar with no value moves by itself.
    set(bar, { value: (notice ? notice.progress : jobProgress) ?? (calm.matches ? 0 : null) });
  }

  return { element, draw };
}
