// Plays a change on the board. The store has the result from the outset, so no scene on the way can
// be stored or undone. Each is shown only when its frame has come, so that every picture is true.
/** @import { Frame, Scene, Setup } from "../types.js" */
/** @import { Scenes } from "./scenes.js" */
/** @import { Sync } from "./sync.js" */

import { wantsLessMotion } from "../dom.js";
import { journey } from "./journey.js";

const PLAY_MS = 1500;
/** The play waits for a slow engine once it is this share of the way past the last picture. */
const LONGEST_LEAD = 0.25;

/** Sets off and arrives gently. @param {number} share */
const eased = (share) => (1 - Math.cos(Math.PI * share)) / 2;

/**
 * A draft leaves slow work out, such as an experiment's. Then there is nothing to watch on the way.
 * @param {Frame | null} frame null for a scene that was refused
 */
function showsItsScene(frame) {
  if (!frame || frame.progress !== null) return false;
  return !frame.panels.some((panel) => panel.name === frame.large && "later" in panel);
}

export class Playback {
  #controls;
  #scenes;
  #sync;
  #changed;

  /**
   * @param {{setup: Setup, scenes: Scenes, sync: Sync}} needs
   * @param {() => void} changed there is something new to ask of the engine, or to draw
   */
  constructor({ setup, scenes, sync }, changed) {
    this.#controls = setup.controls;
    this.#scenes = scenes;
    this.#sync = sync;
    this.#changed = changed;
  }

  /** Puts a scene on the board, as one step of undo. @param {Scene} scene */
  playTo(scene) {
    const [scenes, sync] = [this.#scenes, this.#sync];
    const from = scenes.shown;
    sync.rest();
    sync.beginTransition();
    // With no frames to be had on the way, the points glide as they do between two steps.
    const hasEngine = !sync.late && !sync.connection.isStarting;
    const mayPlay = hasEngine && !scenes.store.pending && !wantsLessMotion();
    const sceneAt = mayPlay ? journey(from, scene, this.#controls) : null;
    if (sceneAt) this.#run(sceneAt);
    scenes.store.show(scene);
  }

  /** @param {(share: number) => Scene} sceneAt */
  #run(sceneAt) {
    const [scenes, sync] = [this.#scenes, this.#sync];
    const first = sceneAt(0);
    const passing = { asked: first, shown: first, end: sceneAt(1) };
    scenes.passing = passing;
    let [share, limit] = [0, 0];
    let [lastTime, lastFrame] = [performance.now(), sync.frame];

    const tick = () => {
      if (scenes.passing !== passing) return;
      const now = performance.now();
      if (sync.frame !== lastFrame) limit = Math.min(share + LONGEST_LEAD, 1);
      const reached = Math.min(share + (now - lastTime) / PLAY_MS, limit);
      if (reached > share) passing.asked = sceneAt(eased(reached));
      [share, lastTime, lastFrame] = [reached, now, sync.frame];

      const hasArrived = passing.shown === passing.end;
      const isStuck = sync.late || !showsItsScene(sync.frame);
      if (isStuck) sync.beginTransition();
      if (hasArrived || isStuck) scenes.passing = null;
      else requestAnimationFrame(tick);
      this.#changed();
    };
    requestAnimationFrame(tick);
  }
}
