// Ties the page's scrolling to the article's stops, in both directions.
/** @import { Needs } from "../state/needs.js" */
/** @import { Stop } from "../state/stops.js" */
import { isNarrow } from "../state/mode.js";

/** @typedef {{stop: Stop, element: HTMLElement}} Section */

/** A stop opens only once the scrolling pauses, so that those on the way start no work. */
const PAUSE_MS = 130;
/** The longest that our own smooth scrolling is waited for. */
const TRAVEL_MS = 2000;
/** How far down the visible text the eye is taken to be. */
const READING_SHARE = 0.35;

export class Reading {
  #timer = 0;
  /** Until this time the page is on its way to the open stop, and passes others. */
  #arrivesBy = 0;
  /** The page scrolls to show what has the focus, which is not a wish to read another stop. */
  #followsFocus = false;
  /** @type {Stop | null} opened by the user's own scrolling, so that it must not be scrolled to */
  #reached = null;
  /** @type {Section | null} */
  #last = null;

  /**
   * @param {Needs<"task" | "place" | "signal">} needs
   * @param {Section[]} sections
   * @param {HTMLElement} figure which a narrow screen pins over the text
   */
  constructor({ task, place, signal }, sections, figure) {
    this.task = task;
    this.place = place;
    this.signal = signal;
    this.sections = sections;
    this.figure = figure;
    const scrolled = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#openWhatIsRead(), PAUSE_MS);
    };
    const takeOver = () => {
      this.#arrivesBy = 0;
      this.#followsFocus = false;
    };
    const focused = () => {
      this.#followsFocus = true;
      // Any scrolling that it causes has begun by the next frame.
      requestAnimationFrame(scrolled);
    };
    // Captured, since it is the host's container that scrolls, and scrolling does not bubble.
    const options = { capture: true, passive: true, signal };
    addEventListener("scroll", scrolled, options);
    addEventListener("keydown", ({ key }) => key === "Tab" && focused(), options);
    // A move of the focus inside the page's shadow root is not seen from outside it.
    for (const element of [figure, ...sections.map((section) => section.element)])
      element.addEventListener("focusin", focused);
    for (const type of ["wheel", "touchmove"]) addEventListener(type, takeOver, options);
    for (const section of sections)
      section.element.addEventListener("click", (event) => this.#clicked(section, event));
  }

  #sectionUnderEye() {
    const top = isNarrow() ? this.figure.getBoundingClientRect().bottom : 0;
    const eye = top + READING_SHARE * (innerHeight - top);
    const begun = this.sections.filter(({ element }) => element.getBoundingClientRect().top <= eye);
    return begun.at(-1) ?? this.sections[0];
  }

  #openWhatIsRead() {
    const { task, place, signal } = this;
    const followedFocus = this.#followsFocus;
    this.#followsFocus = false;
    // A stop that has just been opened is yet to be drawn and scrolled to.
    const isOpening = task.stop !== this.#last?.stop;
    if (!task.stop || isOpening || signal.aborted || followedFocus) return;
    const { stop } = this.#sectionUnderEye();
    if (stop === task.stop) this.#arrivesBy = 0;
    if (stop === task.stop || performance.now() < this.#arrivesBy || this.#isTyping()) return;
    this.#reached = stop;
    place.open(stop);
  }

  /** A phone's keyboard scrolls the page, which must not take the box away. */
  #isTyping() {
    const box = this.#last?.element.querySelector("input[type=text]:focus");
    if (!box || !this.#last) return false;
    const { top, bottom } = this.#last.element.getBoundingClientRect();
    return top < innerHeight && bottom > innerHeight * READING_SHARE;
  }

  /**
   * @param {Section} section
   * @param {MouseEvent} event
   */
  #clicked(section, { target }) {
    const isControl = /** @type {Element} */ (target).closest("button, a, summary, [role=button]");
    if (section !== this.#last && !isControl) this.place.open(section.stop);
  }

  /** Call when a stop has been opened. @param {Section} section */
  bringIntoView(section) {
    const isNeighbour =
      this.#last !== null &&
      Math.abs(this.sections.indexOf(section) - this.sections.indexOf(this.#last)) === 1;
    const wasReached = section.stop === this.#reached;
    this.#last = section;
    this.#reached = null;
    if (wasReached) return;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    // The first stop comes with the lesson's title.
    const target = section === this.sections[0] ? section.element.parentElement : section.element;
    this.#arrivesBy = performance.now() + TRAVEL_MS;
    target?.scrollIntoView({ behavior: isNeighbour && !isCalm ? "smooth" : "instant" });
  }
}
