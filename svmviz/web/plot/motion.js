// The short animation between two steps. It never touches an attribute: the elements always hold
// the final picture, so an export cannot catch one half-way.
/** @import { App } from "../app.js" */
/** @import { Point } from "../types.js" */

const WHOLE_MS = 320;
/** The part of that in which points glide. Their marks fade in during the rest. */
const GLIDE_MS = 210;

/** @type {WeakMap<App, Motion>} */
const motions = new WeakMap();

/** The one that the board and the charts of an app share. @param {App} app */
export function motionOf(app) {
  const motion = motions.get(app) ?? new Motion(app);
  motions.set(app, motion);
  return motion;
}

class Motion {
  /** @type {Set<Animation>} */
  #running = new Set();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  get isRunning() {
    return this.#running.size > 0;
  }

  get isAllowed() {
    return !this.app.sync.draft && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /** The scene has changed with the step, and its frame has yet to come. */
  get isAwaited() {
    const { awaitsTransition, late } = this.app.sync;
    return awaitsTransition && !late && this.isAllowed;
  }

  /** A function that tells whether a transition has begun since it was last called. */
  watch() {
    /** @type {number | null} */
    let seen = null;
    return () => {
      const before = seen;
      seen = this.app.sync.transition;
      return before !== null && seen !== before;
    };
  }

  /**
   * @param {Element} element which stands at `to`
   * @param {Point} from in pixels
   * @param {Point} to
   */
  glide(element, from, to) {
    const translate = [`${from[0] - to[0]}px ${from[1] - to[1]}px`, "0 0"];
    this.#play(element, { translate }, { duration: GLIDE_MS, easing: "ease-in-out" });
  }

  /**
   * @param {Element} element
   * @param {{afterGlide: boolean}} timing
   */
  fadeIn(element, { afterGlide }) {
    const delay = afterGlide ? GLIDE_MS : 0;
    const timing = { delay, duration: WHOLE_MS - delay };
    this.#play(element, [{ opacity: 0, offset: 0 }], { ...timing, fill: "backwards" });
  }

  /**
   * Runs for a whole transition and changes nothing. It stands for the charts, which are drawn later.
   * @param {Element} element
   */
  keepTime(element) {
    this.#play(element, [], { duration: WHOLE_MS });
  }

  /** Jumps to the end. */
  stop() {
    for (const animation of this.#running) animation.cancel();
    this.#running.clear();
  }

  /**
   * @param {Element} element
   * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
   * @param {KeyframeAnimationOptions} timing
   */
  #play(element, keyframes, timing) {
    const animation = element.animate(keyframes, timing);
    this.#running.add(animation);
    animation.onfinish = () => {
      this.#running.delete(animation);
      if (!this.isRunning) this.app.redraw();
    };
  }
}
