// What the user has picked out on the board.
/** @import { Point, Target } from "../types.js" */

export class Selection {
  /** @type {Target | null} */
  selected = null;
  /** @type {number | null} */
  hovered = null;
  /** @type {Point | null} the keyboard's cross-hair */
  cursor = null;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** What is selected, if it is a point. */
  get point() {
    return typeof this.selected === "number" ? this.selected : null;
  }

  /** The point to highlight in every picture. */
  get highlighted() {
    return this.hovered ?? this.point;
  }

  /** @param {Target | null} target */
  select(target) {
    this.selected = target;
    this.#changed();
  }

  /** @param {number | null} point */
  hover(point) {
    if (point === this.hovered) return;
    this.hovered = point;
    this.#changed();
  }

  clear() {
    this.hovered = null;
    this.select(null);
  }

  /**
   * Lets go of a point that an edit has taken away.
   * @param {number} count of those that are left
   */
  keepWithin(count) {
    if (this.point !== null && this.point >= count) this.selected = null;
    if (this.hovered !== null && this.hovered >= count) this.hovered = null;
  }
}
