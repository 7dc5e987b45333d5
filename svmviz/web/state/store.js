// The scene and its history. Edits apply at once; actions go to the server and back.
/** @import { Data, Edit, Scene } from "../types.js" */
/** @import { OwnSet } from "./own-sets.js" */
import { fitsLesson } from "./classes.js";
import { isByHand, withHandlesInView } from "./edits.js";
import { randomId, withNewest } from "./own-sets.js";

const UNDO_STEPS = 300;

/** @param {Data} data */
const fitsEveryLesson = (data) => fitsLesson(data, 2);

/**
 * The points that follow the user between lessons. The stamp changes whenever they do.
 * @typedef {{data: Data, stamp: string}} Carried
 */

/**
 * All that one step of undo takes back.
 * @typedef {{scene: Scene, carried: Carried | null, ownSets: OwnSet[]}} State
 */

/**
 * @typedef {object} Step
 * @property {Edit} edit
 * @property {string} [action] the name of what the server is to do after the edit
 * @property {object} [gesture] steps in a row with the same one are undone together
 * @property {boolean} [placesHandles] the handles do not follow a change of window
 * @property {Data} [imported] a table's points, to become a set of the user's
 */

/** @typedef {{state: State, past: State[], gesture?: object}} History */

/**
 * The state of a board that knows nothing of the user's sets.
 * @param {Scene} scene
 * @returns {State}
 */
export const stateOf = (scene) => ({ scene, carried: null, ownSets: [] });

export class Store {
  /**
   * @param {State} state
   * @param {boolean} follows whether this is one of the lessons that share their points
   * @param {() => void} changed
   */
  constructor(state, follows, changed) {
    /** @type {History} */
    this.history = { state, past: [] };
    /** @type {State[]} */
    this.future = [];
    /**
     * An action that the server has yet to answer, and the steps made since.
     * @type {{step: Step, scene: Scene, before: History, later: Step[]} | null}
     */
    this.pending = null;
    this.follows = follows;
    this.changed = changed;
  }

  get state() {
    return this.history.state;
  }

  get scene() {
    return this.history.state.scene;
  }

  /**
   * @param {Edit} edit
   * @param {object} [gesture]
   */
  edit(edit, gesture) {
    this.#take({ edit, gesture });
  }

  /**
   * Put a whole scene on the board, with its handles just where it says.
   * @param {Scene} scene
   */
  show(scene) {
    this.#take({ edit: () => scene, placesHandles: true });
  }

  /**
   * @param {Data} shown
   * @param {Data} imported all of the table's points, where `shown` is a sample of them
   * @param {Scene["params"]} params the settings that the table brings
   */
  importPoints(shown, imported, params = {}) {
    /** @type {Edit} */
    const edit = (scene) => ({ ...scene, data: shown, params: { ...scene.params, ...params } });
    this.#take({ edit, imported });
  }

  /**
   * @param {string} action
   * @param {Edit} edit sets the action up, and counts only if the action succeeds
   * @param {object} [gesture]
   */
  act(action, edit = (scene) => scene, gesture = undefined) {
    this.#take({ edit, action, gesture });
  }

  /**
   * Put the action's result in its place in the order, and redo what came after on top of it.
   * @param {Scene | null} result null if the action was refused
   */
  resolve(result) {
    if (!this.pending) return;
    const { step, before, later } = this.pending;
    this.#replay(
      before,
      result ? [{ edit: () => result, gesture: step.gesture }, ...later] : later,
    );
  }

  /**
   * Take up an earlier visit's history, unless the points have changed on another page since.
   * @param {Store | undefined} earlier
   */
  resume(earlier) {
    if (!earlier || earlier.state.carried?.stamp !== this.state.carried?.stamp) return;
    // Undo must take back only its own steps, and no set that another tab has stored meanwhile.
    const state = { ...this.state, ownSets: earlier.state.ownSets };
    this.history = { state, past: earlier.history.past };
    this.future = earlier.future;
  }

  undo() {
    const { state, past } = this.history;
    if (this.pending) {
      const { step, before, later } = this.pending;
      const steps = [step, ...later];
      const last = steps.pop();
      while (last?.gesture && steps.at(-1)?.gesture === last.gesture) steps.pop();
      this.#replay(before, steps);
    } else if (past.length) {
      this.future.push(state);
      this.history = { state: past[past.length - 1], past: past.slice(0, -1) };
      this.changed();
    }
  }

  redo() {
    const state = this.pending ? undefined : this.future.pop();
    if (!state) return;
    this.history = { state, past: [...this.history.past, this.state] };
    this.changed();
  }

  /**
   * @param {History} history
   * @param {Step[]} steps
   */
  #replay(history, steps) {
    this.pending = null;
    this.history = history;
    for (const step of steps) this.#take(step);
    this.changed();
  }

  /** @param {Step} step */
  #take(step) {
    if (this.pending) {
      const { later } = this.pending;
      // Of a held slider's actions, only the newest matters.
      if (step.action && step.gesture && later.at(-1)?.gesture === step.gesture) later.pop();
      later.push(step);
    } else if (step.action) {
      this.pending = { step, scene: step.edit(this.scene), before: this.history, later: [] };
    }
    if (!step.action) this.#commit(step);
    this.changed();
  }

  /** @param {Step} step */
  #commit(step) {
    const { state, past } = this.history;
    const { gesture } = step;
    const edited = step.edit(state.scene);
    if (edited === state.scene) return;
    const scene = step.placesHandles ? edited : withHandlesInView(state.scene, edited);
    const continues = gesture !== undefined && gesture === this.history.gesture;
    this.history = {
      state: this.#stateAfter(step, scene),
      past: continues ? past : [...past.slice(-UNDO_STEPS), state],
      gesture,
    };
    this.future = [];
  }

  /**
   * Decides which points are the user's own, and which follow them to other lessons.
   * @param {Step} step
   * @param {Scene} scene that the step leads to
   * @returns {State}
   */
  #stateAfter({ edit, imported }, scene) {
    const { ownSets, carried } = this.state;
    const [before, after] = [this.scene.data, scene.data];
    const carry = (/** @type {Data} */ data) =>
      fitsEveryLesson(data) ? { data, stamp: randomId() } : carried;
    if (imported)
      return { scene, carried: carry(imported), ownSets: withNewest(ownSets, imported) };
    // An emptied board is no set, so Clear leaves the user's points as they were.
    if (isByHand(edit) && after.points.length) {
      // A set that gains a third class also stays as it was, for the lessons that take two.
      const outgrows = fitsEveryLesson(before) && !fitsEveryLesson(after);
      const editedFrom = before.origin === "user" && !outgrows ? before : undefined;
      return { scene, carried: carry(after), ownSets: withNewest(ownSets, after, editedFrom) };
    }
    const isShared = this.follows && after !== before && after.origin !== "lesson";
    return { scene, carried: isShared ? carry(after) : carried, ownSets };
  }
}
