// Where the student is in a lesson's guide. Its scenes have a store of their own, so that free play keeps its points.
/** @import { App } from "../app.js" */
/** @import { Scene, Verdict } from "../types.js" */
import { mode } from "../state/mode.js";
import { readProgress, readRecord, writeProgress, writeRecord } from "../state/records.js";

/** @typedef {"free" | "step" | "exercise" | "proof" | "scene" | "progress"} Kind */

export class Tour {
  /** @type {Kind} */
  kind = "free";
  /** Which step, exercise, scene, or line of the proof. */
  index = 0;
  variant = 0;
  /** @type {"open" | "done" | "shown"} shown is for a solution that was asked for */
  state = "open";
  /** Why the last guess or answer was wrong. */
  reason = "";
  misses = 0;
  /** @type {Record<string, string>} what has been typed for an exercise */
  answers = {};
  /** @type {Scene | null} the scene that a verdict was last heard on */
  #judged = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.guide = app.setup.guide;
    this.lesson = app.setup.opening.lesson;
    this.done = readProgress()[this.lesson]?.done ?? [];
    const finished = () => {
      this.done = readProgress()[this.lesson]?.done ?? [];
      app.redraw();
    };
    addEventListener("storage", finished, { signal: app.signal });
  }

  get step() {
    return this.kind === "step" ? this.guide.steps[this.index] : undefined;
  }

  get exercise() {
    return this.kind === "exercise" ? this.guide.exercises[this.index] : undefined;
  }

  get problem() {
    return this.exercise?.problems[this.variant];
  }

  get ownScene() {
    return this.kind === "scene" ? this.guide.scenes[this.index] : undefined;
  }

  /** How many there are of the present kind. */
  get count() {
    const { steps, exercises, scenes } = this.guide;
    const lists = {
      step: steps,
      exercise: exercises,
      scene: scenes,
      proof: this.app.sync.frame?.proof,
    };
    return this.kind === "free" || this.kind === "progress" ? 0 : (lists[this.kind]?.length ?? 0);
  }

  /** A proof's length comes with its first frame. */
  get isWaiting() {
    return this.kind === "proof" && !this.count;
  }

  get tasks() {
    return [...this.guide.steps, ...this.guide.exercises];
  }

  /** @param {Partial<Scene>} changes */
  #scene(changes) {
    return { ...this.app.setup.opening, ...changes };
  }

  /**
   * @param {Kind} kind
   * @param {number} [index] by default, the first that is not done
   * @param {number} variant
   * @param {Scene} [scene] in place of the one that it starts with
   */
  open(kind, index, variant = 0, scene = undefined) {
    const list =
      kind === "step" ? this.guide.steps : kind === "exercise" ? this.guide.exercises : [];
    const place =
      index ??
      Math.max(
        list.findIndex(({ name }) => !this.done.includes(name)),
        0,
      );
    Object.assign(this, {
      kind,
      index: place,
      variant,
      state: "open",
      reason: "",
      misses: 0,
      answers: {},
    });
    const start = (this.step ?? this.problem ?? this.ownScene)?.start;
    this.#ask();
    this.app.workOn(start ? (scene ?? this.#scene(start)) : null);
  }

  /** A user who was in the guide, in any lesson, is so here too. */
  resume() {
    if (readRecord("sessionStorage", "tour").guided) this.enter();
  }

  /** Into the guide, where this lesson's was left. */
  enter() {
    const left = readRecord("sessionStorage", "tour").lessons?.[this.lesson] ?? {};
    const { kind, name, index, variant, scene, notation, ...work } = left;
    const { steps, exercises, scenes, proof } = this.guide;
    const place = (kind === "step" ? steps : exercises).findIndex((task) => task.name === name);
    if ((kind === "proof" && proof) || kind === "progress") this.open(kind, index);
    else if (kind === "scene" && scenes[index]?.title === name) this.open(kind, index, 0, scene);
    else if (place >= 0 && (kind === "step" || exercises[place].problems[variant])) {
      this.open(kind, place, variant, scene);
      Object.assign(this, work);
      if (notation && notation !== this.app.setup.notation) this.#followNotation();
      this.#judged = scene;
      this.#ask();
      this.save();
    } else this.open("step");
  }

  /** A reason speaks in the old notation, and a right b has the old sign. */
  #followNotation() {
    const b = this.problem?.answers?.b;
    this.reason = "";
    if (b && this.state !== "open") this.answers = { ...this.answers, b };
  }

  save() {
    const { kind, lesson, index, variant, state, reason, misses, answers, app } = this;
    const name = (this.step ?? this.exercise)?.name ?? this.ownScene?.title;
    const scene = app.store === app.own ? undefined : app.scene;
    const { lessons = {} } = readRecord("sessionStorage", "tour");
    const work = { state, reason, misses, answers, notation: app.setup.notation };
    if (kind !== "free") lessons[lesson] = { kind, name, index, variant, scene, ...work };
    if (!mode.embedded) writeRecord("sessionStorage", "tour", { guided: kind !== "free", lessons });
  }

  /** The guide's board has changed, so a verdict on its points no longer holds. */
  edited() {
    const isByMoves = this.problem && !this.problem.answers;
    if (isByMoves && this.app.scene !== this.#judged) this.state = "open";
    this.save();
  }

  /** An answer has changed, so a verdict on the old one no longer holds, nor one on its way. */
  retyped() {
    const isJudged = this.state !== "open" || this.app.sync.task?.answers;
    this.state = "open";
    this.save();
    if (!isJudged) return;
    this.#ask();
    this.app.refresh();
  }

  /** @param {Record<string, string>} [answers] asks for a verdict on an exercise */
  #ask(answers) {
    const { kind, index, variant, state } = this;
    const name = (this.step ?? this.exercise)?.name;
    const number = kind === "proof" ? index : variant;
    const isTask = name !== undefined || kind === "proof";
    this.app.sync.task = isTask
      ? { kind, name, number, answers, solved: state !== "open" }
      : undefined;
  }

  /** @param {number} position */
  guess(position) {
    this.reason = this.step?.guesses[position].fault ?? "";
    if (this.reason) this.app.redraw();
    else this.solve("done");
  }

  check() {
    this.reason = "";
    this.#ask({ ...this.answers });
    this.app.refresh();
  }

  /** @param {Verdict} verdict */
  hear({ passed, reason, unreadable }) {
    if (passed && this.state === "open") this.#finish("done");
    if (this.step && this.state === "open") this.reason = reason;
    if (!this.exercise) return;
    this.reason = reason;
    if (!passed && !unreadable) this.misses += 1;
    this.#judged = this.app.scene;
    this.#ask();
    this.save();
  }

  /** @param {"done" | "shown"} state */
  solve(state) {
    const solution = (this.step ?? this.problem)?.solution;
    if (!solution) return;
    this.answers = { ...this.problem?.answers };
    this.app.selected = null;
    this.app.store.show(this.#scene(solution));
    this.#judged = this.app.scene;
    this.#finish(state);
    this.#ask();
    this.app.refresh();
  }

  /** @param {"done" | "shown"} state */
  #finish(state) {
    Object.assign(this, { state, reason: "" });
    this.save();
    const name = (this.step ?? this.exercise)?.name;
    // To have seen a step is to have done it, but not so an exercise.
    if (!name || mode.presenting || (state === "shown" && this.exercise)) return;
    const progress = readProgress();
    this.done = [...new Set([...this.done, ...(progress[this.lesson]?.done ?? []), name])];
    if (!writeProgress({ ...progress, [this.lesson]: { done: this.done, of: this.tasks.length } }))
      this.app.warn("This browser will not store your progress, so it lasts for this page only.");
  }
}
