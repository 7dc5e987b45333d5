// Keeps a lesson's Explore and the user's sets in the browser, and says so when it cannot.
/** @import { Setup } from "../types.js" */
/** @import { Notices } from "./notices.js" */
/** @import { Store } from "./store.js" */
import { browserStorage } from "./browser-storage.js";
import { fitsLesson } from "./classes.js";
import { mode } from "./mode.js";
import { LONG_MS } from "./notices.js";
import { SceneStorage } from "./storage.js";
import { stateOf } from "./store.js";

/** @type {Map<string, Store>} each lesson's store as it was left, for its undo history */
const earlierStores = new Map();

/** Outlives a page switch, and with it any set that the browser would not store. */
const storage = new SceneStorage({
  tab: () => browserStorage("sessionStorage"),
  browser: () => browserStorage("localStorage"),
});

export class Saving {
  /** Of every lesson and every tab. */
  sets = storage.sets;
  /** What the user was last told of a failure to store. */
  #toldProblem = "";
  #setup;
  #notices;

  /** @param {{setup: Setup, notices: Notices}} needs */
  constructor({ setup, notices }) {
    this.#setup = setup;
    this.#notices = notices;
  }

  get problem() {
    return storage.problem;
  }

  /** The user's sets that this lesson can show. The first was last edited or imported. */
  get fittingSets() {
    return this.sets.all.filter(({ data }) => fitsLesson(data, this.#setup.class_limit));
  }

  /** The state that Explore opens in. */
  open() {
    if (mode.embedded) return stateOf(this.#setup.opening);
    const { state, warning } = storage.open(this.#setup);
    if (warning) this.#notices.warn(warning);
    return state;
  }

  /** Gives Explore the undo history of this tab's last visit. @param {Store} store */
  resume(store) {
    store.resume(earlierStores.get(store.scene.lesson));
    earlierStores.set(store.scene.lesson, store);
    storage.startFrom(store.state);
  }

  /** @param {Store} store Explore's */
  save(store) {
    if (mode.embedded) return;
    storage.save(store.state);
    const { problem } = storage;
    if (problem && problem !== this.#toldProblem) this.#notices.warn(problem, LONG_MS);
    this.#toldProblem = problem;
  }

  /** The next failure is worth a warning, even if it is the same as the last. */
  warnAfresh() {
    this.#toldProblem = "";
  }

  /** Leaves no trace of the user's points: in storage, on this tab's boards, or in their undo. */
  forgetAll() {
    storage.forgetAll();
    earlierStores.clear();
  }
}
