// One exercise of a sheet. Its work goes to the sheet's keeper, and not to the lesson's progress.
/** @import { App } from "../app.js" */
/** @import { Stop } from "../learn/stops.js" */
/** @import { Work } from "../learn/work.js" */
/** @import { Answer, ItemSetup, Scene } from "../types.js" */
/** @import { Homework } from "./homework.js" */
/** @import { Keeper } from "./types.js" */
import { Tour } from "../learn/tour.js";
import { freshWork } from "../learn/work.js";
import { answersTo, contentOf, isBegun, isDone, isOutdated, revised } from "./answers.js";
import { changesOf, withChanges } from "./changes.js";

export class SheetTour extends Tour {
  isForMarks = true;
  /** @type {Answer | undefined} the kept answer that this tab is working on */
  answer;
  #keeper;
  #item;
  /** @type {Scene} */
  #start;
  /** @type {Answer | null} the work as it last was, or null while an answer is being opened */
  #last = null;

  /**
   * @param {App} app whose guide has only this exercise
   * @param {Homework} homework
   */
  constructor(app, { keeper, item }) {
    super(app);
    this.#keeper = /** @type {Keeper} */ (keeper);
    this.#item = /** @type {ItemSetup} */ (item);
    this.#start = { ...app.setup.opening, ...this.guide.exercises[0].problems[0].start };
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
    return !notation || notation === this.app.setup.notation;
  }

  /** @param {Answer} answer */
  #isAsSet(answer) {
    return this.isOnPresentProblem(answer) && this.isInPresentNotation(answer);
  }

  get #hasSeenSolution() {
    const seen = this.answers.some((one) => one.saw_solution && this.isOnPresentProblem(one));
    return seen && !this.isMarkedRight;
  }

  begin() {
    this.openAnswer(this.answers.find((one) => this.isOnPresentProblem(one)));
  }

  /** Opening changes nothing that is kept. @param {Answer | undefined} answer */
  openAnswer(answer) {
    const { done, typed = {}, board } = answer ?? {};
    const isRight = answer && done && isBegun(answer) && this.#isAsSet(answer);
    const stop = /** @type {Stop} */ (this.stops.find(({ kind }) => kind === "exercise"));
    this.answer = answer;
    this.#last = null;
    this.open(stop, {
      ...freshWork(),
      state: isRight ? "done" : "open",
      sawSolution: this.#hasSeenSolution,
      answers: { ...typed },
      scene: board && withChanges(this.#start, board),
    });
  }

  restart() {
    if (this.stop) this.open(this.stop, { ...freshWork(), sawSolution: this.work.sawSolution });
  }

  /**
   * @param {Work} work
   * @returns {Answer}
   */
  #answerOf({ state, sawSolution, answers, scene }) {
    const isByHand = Boolean(this.problem?.answers);
    const hasTyped = isByHand && Object.values(answers).some(Boolean);
    return {
      done: (state === "done" && !sawSolution) || undefined,
      saw_solution: sawSolution || undefined,
      typed: hasTyped ? { ...answers } : undefined,
      notation: hasTyped ? this.app.setup.notation : undefined,
      board: scene && !isByHand ? changesOf(this.#start, scene) : undefined,
      problem: this.#item.problems[0],
      time: Math.floor(Date.now() / 1000),
    };
  }

  /**
   * @param {Stop} _
   * @param {Work} work
   */
  keepWork(_, work) {
    this.work.sawSolution ||= this.#hasSeenSolution; // perhaps in another tab
    const last = this.#last;
    const fresh = this.#answerOf({ ...work, sawSolution: this.work.sawSolution });
    this.#last = fresh;
    if (!last || (contentOf(fresh) === contentOf(last) && fresh.done === last.done)) return;
    if (!fresh.done && this.hasRightAnswer) return;
    // An answer from before a change to the course stays, to be marked as it was set.
    const edited = this.answer && this.#isAsSet(this.answer) ? this.answer : undefined;
    this.#keeper.write(revised(this.#keeper.work.read(), this.#item.key, edited, fresh));
    this.answer = this.answers.find((one) => contentOf(one) === contentOf(fresh));
    this.app.redraw();
  }

  keepProgress() {}

  showPlaceInAddress() {}
}
