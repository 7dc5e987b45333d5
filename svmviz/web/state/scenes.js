// Which scene is on the board. A stop has one of its own, so that Explore keeps its points.
/** @import { Data, Scene } from "../types.js" */
/** @import { State } from "./store.js" */
import { Store, stateOf } from "./store.js";

/**
 * @typedef {object} Listener
 * @property {(store: Store) => void} edited
 * @property {(before: Store) => void} opened a board has been put up, perhaps the same one
 */

export class Scenes {
  #listener;

  /**
   * @param {State} state that Explore opens in
   * @param {boolean} follows whether this is one of the lessons that share their points
   * @param {Listener} listener
   */
  constructor(state, follows, listener) {
    this.#listener = listener;
    /** @type {Store} that of Explore and the front page */
    this.own = new Store(state, follows, () => listener.edited(this.own));
    /** Whichever the board shows. */
    this.store = this.own;
  }

  get current() {
    return this.store.scene;
  }

  /** @param {Scene | null} scene a stop's, or null for the user's own */
  workOn(scene) {
    const before = this.store;
    const edited = () => this.#listener.edited(this.store);
    this.store = scene ? new Store(stateOf(scene), false, edited) : this.own;
    this.#listener.opened(before);
  }

  /** @param {Data} data one of the user's sets */
  useSet(data) {
    this.own.edit((scene) => ({ ...scene, data }));
  }
}
