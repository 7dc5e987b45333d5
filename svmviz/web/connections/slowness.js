// Whether a board spends too long waiting for the network, or for its turn on the server.

const SAMPLES = 8;
/** With this much waiting, a drag gets under 20 frames a second. */
const SLOW_MS = 50;

export class Slowness {
  /** @type {number[]} */
  #waits = [];

  /**
   * The server's own work is left out: a browser would take longer still over a heavy scene.
   * @param {number} roundTripMs
   * @param {number} workMs
   */
  note(roundTripMs, workMs) {
    this.#waits = [...this.#waits, roundTripMs - workMs].slice(-SAMPLES);
  }

  /** Most of the last few round trips were slow. One hiccup is not worth a download. */
  get isSlow() {
    return this.#waits.filter((wait) => wait > SLOW_MS).length > SAMPLES / 2 + 1;
  }
}
