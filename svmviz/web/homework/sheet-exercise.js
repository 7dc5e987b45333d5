// One exercise of a sheet. Its work goes to the sheet's keeper, and not to the lesson's progress.
/** @import { Stop } from "../state/stops.js" */
/** @import { OpenTask } from "../state/task.js" */
/** @import { Work, WorkKeeper } from "../state/work.js" */
/** @import { Answer, ItemSetup, Scene, Setup } from "../types.js" */
/** @import { Homework } from "./homework.js" */
/** @import { Keeper } from "./types.js" */
import { stopsOf } from "../state/stops.js";
import { freshWork } from "../state/work.js";
import { answersTo, contentOf, isBegun, isDone, isOutdated, revised } from "./answers.js";
import { changesOf, withChanges } from "./changes.js";

/** @implements {WorkKeeper} */
export class SheetExercise {
  isForMarks = true;
  /** @type {Answer | undefined} the kept answer that this tab is working on */
  answer;
  #keeper;
  #item;
  #notation;
  #stop;
  #isByHand;
  /** @type {Scene} */
  #start;
  /** @type {Answer | null} the work as it last was, or null while an answer is being opened */
  #last = null;

  /**
   * @param {Setup} setup whose guide has only this exercise
   * @param {Homework} homework
   */
  constructor({ guide, opening, notation }, { keeper, item }) {
    this.exercise = guide.exercises[0];
    const [problem] = this.exercise.problems;
    this.#notation = notation;
    this.#stop = /** @type {Stop} */ (stopsOf(guide).find(({ exercise }) => exercise));
    this.#isByHand = Boolean(problem.answers);
    this.#keeper = /** @type {Keeper} */ (keeper);
    this.#item = /** @type {ItemSetup} */ (item);
    this.#start = { ...opening, ...problem.start };
  }

  /** All that will be handed in for this exercise. */
  get answers() {
    return answersTo(this.#keeper.work.read(), this.#item.key);
  }

  get isMarkedRight() {
    return isDone(this.#item, this.#keeper.work.read(), this.#keeper.isPlatform);
  }

  /** Whether a hand-in would hold a right answer, so that further tries need not be kept. */
  get hasRightAnswer() {
    return this.answers.some((one) => one.done && isBegun(one) && !isOutdated(this.#item, one));
  }

  /** @param {Answer} answer */
  isOnPresentProblem({ problem }) {
    return problem === this.#item.problems[0];
  }

  /** @param {Answer} answer */
  isInPresentNotation({ notation }) {
    return !notation || notation === this.#notation;
  }

  /** @param {Answer} answer */
  #isAsSet(answer) {
    return this.isOnPresentProblem(answer) && this.isInPresentNotation(answer);
  }

  get hasSeenSolution() {
    const seen = this.answers.some((one) => one.saw_solution && this.isOnPresentProblem(one));
    return seen && !this.isMarkedRight;
  }

  /** The one to open with. */
  get firstAnswer() {
    return this.answers.find((one) => this.isOnPresentProblem(one));
  }

  /**
   * Opening changes nothing that is kept.
   * @param {OpenTask} task
   * @param {Answer | undefined} answer
   */
  openAnswer(task, answer) {
    const { done, typed = {}, board } = answer ?? {};
    const isRight = answer && done && isBegun(answer) && this.#isAsSet(answer);
    this.answer = answer;
    this.#last = null;
    task.open(this.#stop, {
      ...freshWork(),
      state: isRight ? "done" : "open",
      sawSolution: this.hasSeenSolution,
      answers: { ...typed },
      scene: board && withChanges(this.#start, board),
    });
  }

  /**
   * @param {Work} work
   * @returns {Answer}
   */
  #answerOf({ state, sawSolution, answers, scene }) {
    const hasTyped = this.#isByHand && Object.values(answers).some(Boolean);
    return {
      done: (state === "done" && !sawSolution) || undefined,
      saw_solution: sawSolution || undefined,
      typed: hasTyped ? { ...answers } : undefined,
      notation: hasTyped ? this.#notation : undefined,
      board: scene && !this.#isByHand ? changesOf(this.#start, scene) : undefined,
      problem: this.#item.problems[0],
      time: Math.floor(Date.now() / 1000),
    };
  }

  /**
   * @param {Stop} _
   * @param {Work} work
   */
  keepWork(_, work) {
    const last = this.#last;
    const fresh = this.#answerOf(work);
    this.#last = fresh;
    if (!last || (contentOf(fresh) === contentOf(last) && fresh.done === last.done)) return;
    if (!fresh.done && this.hasRightAnswer) return;
    // An answer from before a change to the course stays, to be marked as it was set.
    const edited = this.answer && this.#isAsSet(this.answer) ? this.answer : undefined;
    this.#keeper.write(revised(this.#keeper.work.read(), this.#item.key, edited, fresh));
    this.answer = this.answers.find((one) => contentOf(one) === contentOf(fresh));
  }

  /** `keepWork` has kept that with the answer. */
  keepDone() {}
}
