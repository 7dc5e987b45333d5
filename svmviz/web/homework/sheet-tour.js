// One exercise of a sheet. Its work goes to the sheet's keeper, and not to the lesson's progress.
/** @import { App } from "../app.js" */
/** @import { Stop } from "../learn/stops.js" */
/** @import { Work } from "../learn/work.js" */
/** @import { Answer, Scene } from "../types.js" */
/** @import { Homework } from "./homework.js" */
import { Tour } from "../learn/tour.js";
import { freshWork } from "../learn/work.js";
import { joined } from "./answers.js";
import { changesOf, withChanges } from "./changes.js";

export class SheetTour extends Tour {
  isForMarks = true;
  #keeper;
  #key;
  /** @type {Scene} */
  #start;
  /** What the student was last told of a failure to keep their work. */
  #problem = "";

  /**
   * @param {App} app whose guide has only this exercise
   * @param {Homework} homework
   */
  constructor(app, { keeper, item }) {
    super(app);
    this.#keeper = keeper;
    this.#key = item?.key ?? "";
    this.#start = { ...app.setup.opening, ...this.guide.exercises[0].problems[0].start };
  }

  /** @returns {Answer | undefined} what will be handed in */
  get answer() {
    return this.#keeper.read()[this.#key];
  }

  get isMarkedRight() {
    return Boolean(this.answer?.done);
  }

  begin() {
    const { done, saw_solution = false, typed = {}, board } = this.answer ?? {};
    const stop = /** @type {Stop} */ (this.stops.find(({ kind }) => kind === "exercise"));
    this.open(stop, {
      ...freshWork(),
      state: done ? "done" : "open",
      sawSolution: saw_solution,
      answers: { ...typed },
      scene: board && withChanges(this.#start, board),
    });
  }

  restart() {
    if (this.stop) this.open(this.stop, { ...freshWork(), sawSolution: this.work.sawSolution });
  }

  /**
   * @param {Stop} _
   * @param {Work} work
   */
  keepWork(_, { state, sawSolution, answers, scene }) {
    const answer = {
      done: (state === "done" && !sawSolution) || undefined,
      saw_solution: sawSolution || undefined,
      typed: Object.keys(answers).length ? { ...answers } : undefined,
      board: scene && changesOf(this.#start, scene),
    };
    const keeper = this.#keeper;
    keeper.write(joined(keeper.read(), { [this.#key]: answer }));
    if (keeper.problem && keeper.problem !== this.#problem) this.app.warn(keeper.problem);
    this.#problem = keeper.problem;
  }

  keepProgress() {}

  showPlaceInAddress() {}
}
