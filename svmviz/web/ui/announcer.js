// Reads the sentence to a screen reader once the scene has come to rest, and not on every frame.
/** @import { App } from "../app.js" */
/** @import { Part } from "../types.js" */
import { html, setText } from "../dom.js";
import { hidesAnswer } from "../present/reveal.js";

const QUIET_MS = 700;

/**
 * @param {App} app
 * @returns {Part}
 */
export function announcer(app) {
  const element = html("p", {
    class: "unseen",
    "aria-live": "polite",
    "aria-atomic": true,
    "data-testid": "announcer",
  });
  let [timer, waiting] = [0, ""];

  function draw() {
    const { settled, frame, refusal } = app.sync;
    const text = settled && !hidesAnswer(app) ? (frame?.sentence.plain ?? refusal) : "";
    if (text === waiting) return;
    waiting = text;
    clearTimeout(timer);
    if (text) timer = setTimeout(() => setText(element, text), QUIET_MS);
  }

  return { element, draw };
}
