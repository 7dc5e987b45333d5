// The short animation between two steps. It never touches an attribute: the elements always hold
// the final picture, so an export cannot catch one half-way.
/** @import { Viewport } from "../state/viewport.js" */
/** @import { Point } from "../types.js" */
import { wantsLessMotion } from "../dom.js";

const WHOLE_MS = 600;
/** The part of that in which points glide. Their marks fade in during the rest. */
const GLIDE_MS = 450;
const GLIDE = { duration: GLIDE_MS, easing: "ease-in-out" };

/**
 * How the frames are coming: see state/sync.js.
 * @typedef {{isInGesture: boolean, awaitsTransition: boolean, transition: number}} Pace
 */

/** @type {(centre: Point, scale: number[]) => PropertyIndexedKeyframes} */
const scaling = ([x, y], scale) => ({ scale, transformOrigin: scale.map(() => `${x}px ${y}px`) });

/** The board and the charts of a page share one. */
export class Motion {
  /** @type {Set<Animation>} */
  #running = new Set();
  #pace;
  #ended;

  /**
   * @param {Readonly<Pace>} pace
   * @param {() => void} ended
   */
  constructor(pace, ended) {
    this.#pace = pace;
    this.#ended = ended;
  }

  get isRunning() {
    return this.#running.size > 0;
  }

  get isAllowed() {
    return !this.#pace.isInGesture && !wantsLessMotion();
  }

  /** The scene has changed with the step, and its frame has yet to come. */
  get isAwaited() {
    return this.#pace.awaitsTransition && this.isAllowed;
  }

  /** A function that tells whether a transition has begun since it was last called. */
  watch() {
    /** @type {number | null} */
    let seen = null;
    return () => {
      const before = seen;
      seen = this.#pace.transition;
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
    this.#play(element, { translate }, GLIDE);
  }

  /**
   * @param {Element} element which is drawn through the viewport `to`
   * @param {Viewport} from
   * @param {Viewport} to
   */
  glideWindow(element, from, to) {
    const [left, top] = from.toPixel(to.fromPixel([0, 0]));
    const scale = [to.x.perPixel / from.x.perPixel, to.y.perPixel / from.y.perPixel];
    const transform = [`translate(${left}px, ${top}px) scale(${scale})`, "none"];
    this.#play(element, { transform, vectorEffect: Array(2).fill("non-scaling-stroke") }, GLIDE);
  }

  /**
   * @param {Element} element
   * @param {Point} centre in pixels
   */
  grow(element, centre) {
    this.#play(element, scaling(centre, [0, 1]), GLIDE);
  }

  /**
   * @param {Element} element a copy of something that has gone. It is removed afterwards.
   * @param {Point} centre in pixels
   */
  shrinkAway(element, centre) {
    const animation = this.#play(element, scaling(centre, [1, 0]), { ...GLIDE, fill: "forwards" });
    const remove = () => element.remove();
    animation.finished.then(remove, remove);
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
   * Runs for a whole transition and changes nothing. It stands for the charts, which are drawn
   * later.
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
      if (!this.isRunning) this.#ended();
    };
    return animation;
  }
}
