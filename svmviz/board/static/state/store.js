// The scene and its history. Edits apply at once; actions go to the server and back.
/** @import { Edit, Scene } from "../types.js" */
/** @import { State } from "./storage.js" */
import { withHandlesInView } from "./edits.js";
import { advance } from "./storage.js";

const HISTORY = 300;

/** @type {WeakSet<Scene>} those to show just as they are, with the handles where they say */
export const whole = new WeakSet();

/**
 * Steps in a row with the same `gesture` are undone together.
 * @typedef {{edit: Edit, action?: string, gesture?: object}} Step
 * @typedef {{state: State, past: State[], gesture?: object}} History
 */

export class Store {
  /**
   * @param {State} state
   * @param {boolean} follows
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
    whole.add(scene);
    this.edit(() => scene);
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
    this.history = { state: this.state, past: earlier.history.past };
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
    if (!step.action) this.#commit(step.edit(this.scene), step.gesture);
    this.changed();
  }

  /**
   * @param {Scene} scene
   * @param {object} [gesture]
   */
  #commit(scene, gesture) {
    if (scene === this.scene) return;
    const { state, past } = this.history;
    const continues = gesture !== undefined && gesture === this.history.gesture;
    const next = whole.has(scene) ? scene : withHandlesInView(state.scene, scene);
    this.history = {
      state: advance(state, next, this.follows),
      past: continues ? past : [...past.slice(-HISTORY), state],
      gesture,
    };
    this.future = [];
  }
}
