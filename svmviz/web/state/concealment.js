// Holds back what a board has worked out, so that a class can be asked first.
/** @import { Layer, Mark } from "../types.js" */

/** The last thing to be revealed: the sentence, the readouts, the panels and marks of no layer. */
export const NUMBERS = "the numbers";

export class Concealment {
  /** @type {string[]} the layers that are yet to be revealed, and perhaps `NUMBERS` */
  concealed = [];
  #layers;
  #changed;

  /**
   * @param {Layer[]} layers
   * @param {() => void} changed
   */
  constructor(layers, changed) {
    this.#layers = layers;
    this.#changed = changed;
  }

  get hidesAnswer() {
    return this.concealed.includes(NUMBERS);
  }

  /** @param {string[]} names */
  conceal(names) {
    this.concealed = names;
    this.#changed();
  }

  concealAll() {
    this.conceal([...this.#layers.map(({ name }) => name), NUMBERS]);
  }

  /**
   * The marks of the board that are to be seen.
   * @param {Mark[]} marks
   * @param {{hidden: string[], isStage: boolean}} board `hidden` has the layers that are switched off
   */
  revealed(marks, { hidden, isStage }) {
    const heldBack = [...hidden, ...this.concealed];
    return marks.filter(({ kind, role }) => {
      const layers = this.#layers.filter(({ roles }) => roles.includes(role));
      if (layers.length) return !layers.some(({ name }) => heldBack.includes(name));
      // What the user places is no answer, and nor are a stage's own points.
      return !this.hidesAnswer || isStage || kind === "handle" || role === "own_line";
    });
  }
}
