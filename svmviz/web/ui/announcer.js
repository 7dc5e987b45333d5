// Reads the sentence to a screen reader once the scene has come to rest, and not on every frame.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
import { html, setText } from "../dom.js";

const QUIET_MS = 700;

/**
 * @param {Needs<"sync" | "concealment">} needs
 * @returns {Part}
 */
export function announcer({ sync, concealment }) {
  const element = html("p", {
    class: "unseen",
    "aria-live": "polite",
    "aria-atomic": true,
    "data-testid": "announcer",
  });
  let timer = 0;
  let waiting = "";

  function draw() {
    const { settled, frame, refusal } = sync;
    const text = settled && !concealment.hidesAnswer ? (frame?.sentence.plain ?? refusal) : "";
    if (text === waiting) return;
    waiting = text;
    clearTimeout(timer);
    if (text) timer = setTimeout(() => setText(element, text), QUIET_MS);
  }

  return { element, draw };
}
