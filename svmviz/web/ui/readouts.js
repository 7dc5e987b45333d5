// The live sentence, the live numbers, and how far they can be trusted.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { button, fill, html, set, setText, show } from "../dom.js";
import { lessonLink } from "./lesson-link.js";

/** @type {WeakMap<Element, string>} */
const typeset = new WeakMap();

/**
 * @param {Element} element
 * @param {string} mathml made by the server from its own formulas and numbers, never from a user's text
 */
function setMath(element, mathml) {
  if (typeset.get(element) === mathml) return;
  typeset.set(element, mathml);
  element.innerHTML = mathml;
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function sentence(app) {
  const text = html("span", { "data-testid": "sentence" });
  const link = lessonLink(app);
  const { pointLimit } = app.setup;
  const sample = button(
    {},
    () => app.store.act("subsample"),
    `Use a random sample of ${pointLimit}`,
  );

  function draw() {
    const { frame, refusal } = app.sync;
    show(sample, app.scene.data.points.length > pointLimit);
    setText(text, frame?.sentence ?? refusal);
    link.draw();
  }

  return { element: html("p", { class: "sentence" }, text, " ", link.element, sample), draw };
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function readouts(app) {
  const element = html("dl", { class: "readouts" });

  function draw() {
    const all = app.sync.frame?.readouts ?? [];
    fill(element, all.length, () => html("div", {}, html("dt"), html("dd"))).forEach((row, k) => {
      set(row, { "data-readout": all[k].name, "data-value": all[k].value });
      setMath(row.children[0], all[k].label);
      setMath(row.children[1], all[k].shown);
    });
  }

  return { element, draw };
}

/** @param {App["sync"]} sync */
function statusText({ frame, late, waiting, working, stopped, outOfTime }) {
  if (late) return "Waiting for the server. Your edits are kept.";
  if (waiting) return "Waiting for a turn: the server is busy with other work.";
  if (working) return "Computing…";
  if (stopped) return "Stopped.";
  const trust = frame?.trust ? `Answer: ${frame.trust}` : "";
  return outOfTime ? `The time ran out. ${trust}` : trust;
}

/**
 * @param {App} app
 * @returns {Part}
 */
export function status(app) {
  const [text, bar] = [html("span"), html("progress", { "aria-label": "Progress" })];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const toggle = button({}, () => (app.sync.working ? app.sync.stopJob() : app.sync.resumeJob()));

  function draw() {
    const { frame, late, working, stopped, outOfTime } = app.sync;
    const resume = frame?.progress ? "Continue" : "Run again";
    setText(toggle, working ? "Stop" : resume);
    show(toggle, working || stopped || outOfTime);
    setText(text, statusText(app.sync));
    show(bar, working || late);
    // A bar with no value moves by itself.
    set(bar, { value: (late ? null : frame?.progress) ?? (calm.matches ? 0 : null) });
  }

  return {
    element: html("p", { class: "status", "data-testid": "status" }, bar, text, toggle),
    draw,
  };
}
