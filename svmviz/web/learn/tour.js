// Where the user is in a lesson: on the front page, in Explore, or at a stop of the article.
// A stop has a board of its own, so that Explore keeps its points.
/** @import { App } from "../app.js" */
/** @import { RouteName, Scene, Show, Verdict } from "../types.js" */
/** @import { Stop, StopKind } from "./stops.js" */
/** @import { Work } from "./work.js" */
import { isSameProblem } from "../state/edits.js";
import { chooseRoute, mode } from "../state/mode.js";
import { whyHeld } from "../state/movable.js";
import { readProgress, readRecord, writeProgress } from "../state/records.js";
import { isAddressOurs, studentInAddress, writeAddress } from "./address.js";
import { passesLater } from "./late-verdict.js";
import { articleFor, asksForWhole, currentRoute, withRoute } from "./route.js";
import { queryOf, stopIn, stopsOf } from "./stops.js";
import { freshWork, NO_REASON, Workbook } from "./work.js";

/** @type {Show} for a stop that declares none */
const BARE = { controls: [], numbers: [], large: "board", small: "", tools: [], sentence: false };
/** @type {Show} */
const WITH_BOARD = { ...BARE, small: "board" };
/** @type {Show} */
const FOR_PROOF = { ...BARE, tools: ["add", "erase", "flip"] };

/** Whoever goes from Learn to another lesson arrives in Learn. An old tab's record may say so too. */
let wasLearning = readRecord("sessionStorage", "tour").guided === true;

export class Tour {
  /** @type {Stop | null} null on the front page and in Explore */
  stop = null;
  work = freshWork();
  /** Which line of the proof. */
  line = 0;
  /** The exercise is on a sheet of homework. */
  isForMarks = false;
  #isOnFront = false;
  /** @type {Scene | null} the one that the stop starts with */
  #start = null;
  /** @type {Scene | null} the scene that a verdict was last heard on */
  #judged = null;
  /** The last verdict on a finished step. */
  #stillPasses = true;
  #askedStudent;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.route = currentRoute(app.setup.site);
    /** The address has asked for more of the lesson than the route has. */
    this.isBeyondRoute = asksForWhole(new URLSearchParams(location.search), app.setup.guide);
    /** The part of the lesson that the article has. */
    this.guide = this.isBeyondRoute ? app.setup.guide : articleFor(app.setup.guide);
    this.lesson = app.setup.opening.lesson;
    this.stops = stopsOf(this.guide);
    /** Whose own problems the exercises have. */
    this.student = app.setup.guide.exercises.find(({ student }) => student)?.student ?? null;
    this.#askedStudent = studentInAddress();
    this.workbook = new Workbook(this.lesson, this.student);
    this.done = readProgress()[this.lesson]?.done ?? [];
    const seeOtherTabs = () => {
      this.done = readProgress()[this.lesson]?.done ?? [];
      app.redraw();
    };
    addEventListener("storage", seeOtherTabs, { signal: app.signal });
    app.signal.addEventListener("abort", () => this.#leaveStop());
  }

  /** @returns {StopKind | "front" | "free"} */
  get kind() {
    return this.stop?.kind ?? (this.#isOnFront ? "front" : "free");
  }

  get index() {
    return this.stop?.index ?? 0;
  }

  get isLearning() {
    return this.stop !== null;
  }

  get step() {
    return this.kind === "step" ? this.guide.steps[this.index] : undefined;
  }

  get exercise() {
    return this.kind === "exercise" ? this.guide.exercises[this.index] : undefined;
  }

  get problem() {
    return this.exercise?.problems[this.work.variant];
  }

  /** A right answer to this exercise is kept for marking. */
  get isMarkedRight() {
    return false;
  }

  /** The student has made a move or pressed Check, and the engine has yet to say if it is right. */
  get awaitsVerdict() {
    const { scene, sync } = this.app;
    const hasMoved = this.step?.guesses.length === 0 && scene !== this.#start;
    const isAsked = (hasMoved && this.work.state === "open") || Boolean(sync.task?.answers);
    return isAsked && !sync.settled;
  }

  get ownScene() {
    return this.kind === "scene" ? this.guide.scenes[this.index] : undefined;
  }

  /** What is to be on the screen. Explore and a lecturer's scene have everything, and so none. */
  get show() {
    if (this.kind === "free" || this.kind === "scene") return undefined;
    if (this.kind === "front") return this.guide.front?.show;
    if (this.kind === "proof") return FOR_PROOF;
    if (this.step) return this.work.state === "open" ? this.step.show : this.step.show_after;
    if (this.exercise) return this.exercise.show;
    return this.#hasChartWithBoard ? WITH_BOARD : BARE;
  }

  /** Whether the large picture is a chart that a step shows together with the board. */
  get #hasChartWithBoard() {
    const large = this.app.sync.frame?.large;
    return this.guide.steps.some(({ show }) => show.large === large && show.small === "board");
  }

  /** What may move on the board now. Undefined is for everything. */
  get movable() {
    // A finished step, and a problem whose numbers have been given, leave the board to play with.
    const isFinished = this.work.state !== "open" && (this.step || this.problem?.answers);
    return isFinished ? undefined : (this.step ?? this.problem)?.movable;
  }

  /**
   * Why this point or handle may not move now, or "" if it may.
   * @param {number | string} target
   */
  whyHeld(target) {
    if (!this.movable || !this.#start) return "";
    return whyHeld(target, this.movable, this.#start.data.points, this.app.scene.data.points);
  }

  /** The step is finished, but the board is no longer one of which its conclusion speaks. */
  get hasLeftTheResult() {
    if (!this.step || this.work.state === "open") return false;
    if (!this.step.guesses.length) return !this.#stillPasses;
    return !isSameProblem(this.app.scene, this.#sceneWith(this.step.solution));
  }

  /** The whole address of this stop, or of the lesson, for someone else. */
  get address() {
    const place = this.stop ? `${queryOf(this.stop, this.work.variant)}&` : "";
    const whose = this.student ? `student=${encodeURIComponent(this.student)}&` : "";
    const query = `${place}${whose}notation=${this.app.setup.notation}`;
    return withRoute(`${this.app.backend.addressOf(this.lesson)}?${query}`, this.route);
  }

  /** Open the place that the address names, now and after each Back or Forward. */
  begin() {
    const follow = () => {
      if (this.app.backend.pageInAddress !== this.lesson) return;
      if (this.#isOutdated) this.app.rebuild();
      else this.#followAddress();
    };
    addEventListener("popstate", follow, { signal: this.app.signal });
    this.#followAddress();
  }

  /** The user's route or the address now calls for another article than this one. */
  get #isOutdated() {
    const isOtherRoute = Boolean(mode.route && this.route.name) && mode.route !== this.route.name;
    const wantsWhole = asksForWhole(new URLSearchParams(location.search), this.app.setup.guide);
    const isOtherStudent = studentInAddress() !== this.#askedStudent;
    return isOtherRoute || isOtherStudent || wantsWhole !== this.isBeyondRoute;
  }

  #followAddress() {
    const query = new URLSearchParams(location.search);
    const asked = stopIn(query, this.stops);
    if (asked) {
      this.open(asked.stop);
      const exists = this.exercise?.problems[asked.variant];
      if (exists && asked.variant !== this.work.variant) this.restart(asked.variant);
      if (asked.unknown) this.app.warn(`This lesson has no ${asked.unknown}. Here is its start.`);
    } else if (this.guide.front && !query.has("explore")) this.#leaveArticle({ toFront: true });
    else if (wasLearning && !isAddressOurs() && !location.hash) this.open(this.#lastStop);
    else this.explore();
  }

  /** Where this tab left the lesson, or else the first step that is still to do. */
  get #lastStop() {
    const toDo = this.stops.find(({ kind, name }) => kind === "step" && !this.done.includes(name));
    return this.workbook.lastOf(this.stops) ?? toDo ?? this.stops[0];
  }

  /** For the user's own switch of mode, which Back undoes. */
  switchToLearn() {
    if (this.isLearning) return;
    writeAddress("", { asNewEntry: true });
    this.open(this.#lastStop);
  }

  switchToExplore() {
    if (this.kind === "free") return;
    writeAddress("", { asNewEntry: true });
    this.explore();
  }

  /**
   * @param {string} lesson
   * @param {RouteName | null} route
   */
  learnLesson(lesson, route = this.route.name) {
    chooseRoute(route);
    const { backend } = this.app;
    if (lesson !== this.lesson) {
      wasLearning = true;
      this.app.go(lesson);
    } else if (route === this.route.name) this.switchToLearn();
    else backend.go(`${backend.addressOf(lesson)}?learn`);
  }

  explore() {
    this.#leaveArticle({ toFront: false });
  }

  /** @param {{toFront: boolean}} where */
  #leaveArticle({ toFront }) {
    this.#leaveStop();
    this.stop = this.#start = null;
    this.#isOnFront = toFront;
    this.work = freshWork();
    this.#arrive(null);
  }

  /**
   * @param {Stop} stop
   * @param {Work} [work] by default, what was done there before
   */
  open(stop, work = this.workbook.read(stop)) {
    this.#leaveStop();
    this.stop = stop;
    this.line = 0;
    this.#stillPasses = true;
    this.work = work;
    if (this.exercise && !this.problem) this.work = freshWork();
    if (work.notation && work.notation !== this.app.setup.notation) this.#followNotation();
    // A proof runs on the user's own points.
    const changes = (this.step ?? this.problem ?? this.ownScene)?.start;
    this.#start = stop.kind === "proof" ? null : this.#sceneWith(changes);
    if (this.problem?.answers && this.work.state === "open") this.work.scene = undefined;
    this.#judged = this.#start && (this.work.scene ?? this.#start);
    this.#arrive(this.#judged);
  }

  /** A task that is solved gets its tick, even if the student does not wait for the engine. */
  async #leaveStop() {
    this.app.rest();
    const { stop } = this;
    if (!(stop && this.awaitsVerdict && this.#counts && (await passesLater(this.app)))) return;
    this.keepProgress(stop);
    dispatchEvent(new Event("storage")); // another page may be open by now
  }

  /** @param {Scene | null} scene of the stop; null for the user's own */
  #arrive(scene) {
    wasLearning = this.isLearning;
    this.#ask();
    this.app.workOn(scene);
    this.#save();
    this.showPlaceInAddress();
  }

  showPlaceInAddress() {
    let place = this.kind === "free" && this.guide.front ? "explore" : "";
    if (this.stop) place = queryOf(this.stop, this.work.variant);
    if (!mode.embedded) writeAddress(place, { asNewEntry: false, whole: this.isBeyondRoute });
  }

  /** Begin this stop afresh. @param {number} variant of an exercise */
  restart(variant = this.work.variant) {
    if (!this.stop) return;
    // Numbers that have been shown can simply be typed again. Moves must be made again.
    const hasOtherNumbers = this.problem?.answers && (this.exercise?.problems.length ?? 0) > 1;
    const stillKnows = Boolean(hasOtherNumbers) && variant === this.work.variant;
    this.open(this.stop, {
      ...freshWork(variant),
      sawSolution: stillKnows && this.work.sawSolution,
    });
  }

  /** @param {number} line */
  showLine(line) {
    this.line = line;
    this.#ask();
    this.app.refresh();
  }

  /** @param {Partial<Scene>} [changes] */
  #sceneWith(changes) {
    return { ...this.app.setup.opening, ...changes };
  }

  /** A reason speaks in the old notation, and a right b has the old sign. */
  #followNotation() {
    const { work, problem } = this;
    work.reason = NO_REASON;
    if (!problem?.answers || work.state === "open") return;
    if (problem.solution) work.answers = { ...problem.answers };
    else work.state = "open";
  }

  #save() {
    if (!this.stop) return;
    const { scene, setup } = this.app;
    const isChanged = this.#start !== null && scene !== this.#start;
    const work = { ...this.work, scene: isChanged ? scene : undefined, notation: setup.notation };
    this.keepWork(this.stop, work);
  }

  /**
   * @param {Stop} stop
   * @param {Work} work
   */
  keepWork(stop, work) {
    this.workbook.write(stop, work);
  }

  /** The stop's board has changed, so a verdict on its points no longer holds. */
  edited() {
    const isByMoves = this.problem && !this.problem.answers;
    if (isByMoves && this.app.scene !== this.#judged) this.work.state = "open";
    this.#save();
  }

  /** An answer has changed, so a verdict on the old one no longer holds, nor one on its way. */
  retyped() {
    const isJudged = this.work.state !== "open" || this.app.sync.task?.answers;
    this.work.state = "open";
    // The question is about the board as it began.
    if (this.#start && this.app.scene !== this.#start) this.app.workOn(this.#start);
    this.#save();
    if (!isJudged) return;
    this.#ask();
    this.app.refresh();
  }

  /** @param {Record<string, string>} [answers] asks for a verdict on an exercise */
  #ask(answers) {
    const { work } = this;
    const kind = this.kind === "end" ? "summary" : this.kind;
    const number = kind === "proof" ? this.line : work.variant;
    const solved = work.state !== "open";
    const showsAll = kind === "free" || kind === "scene";
    const steps = kind === "summary" ? this.guide.steps.map(({ name }) => name) : null;
    const { student = null, rules = null } = this.exercise ?? {};
    const name = this.stop?.name ?? "";
    this.app.sync.task = showsAll
      ? undefined
      : { kind, name, number, answers: answers ?? null, steps, solved, student, rules };
  }

  /** @param {number} position */
  guess(position) {
    if (this.work.state !== "open") return;
    this.work.reason = this.step?.guesses[position].fault ?? NO_REASON;
    if (this.work.reason.html) this.app.redraw();
    else this.#playSolution("done");
  }

  showSolution() {
    this.work.sawSolution = true;
    this.#playSolution("shown");
  }

  check() {
    this.work.reason = NO_REASON;
    this.#ask({ ...this.work.answers });
    this.app.refresh();
  }

  /** @param {Verdict} verdict */
  hear({ passed, reason, unreadable }) {
    const { work } = this;
    if (this.step && work.state !== "open") {
      this.#stillPasses = passed;
      return;
    }
    work.reason = reason;
    if (passed && work.state === "open") this.#finish("done");
    if (this.exercise && !passed && !unreadable) work.misses += 1;
    if (this.step && !passed) return;
    this.#judged = this.app.scene;
    this.#ask();
    this.#save();
  }

  /** @param {"done" | "shown"} state */
  #playSolution(state) {
    const solution = (this.step ?? this.problem)?.solution;
    if (!solution) return;
    this.work.answers = { ...this.problem?.answers };
    this.app.selected = null;
    this.#judged = this.#sceneWith(solution);
    this.#finish(state);
    this.#ask();
    this.app.sync.beginTransition();
    this.app.store.show(this.#judged);
  }

  /** @param {"done" | "shown"} state */
  #finish(state) {
    Object.assign(this.work, { state, reason: NO_REASON });
    if (this.stop && this.#counts) this.keepProgress(this.stop);
  }

  /** Whether solving the open task would be the student's own progress. */
  get #counts() {
    return !mode.presenting && !this.work.sawSolution;
  }

  /** @param {Stop} stop which is now done */
  keepProgress(stop) {
    const progress = readProgress();
    const inOtherTabs = progress[this.lesson]?.done ?? [];
    this.done = [...new Set([...this.done, ...inOtherTabs, stop.name])];
    const { steps, exercises } = this.app.setup.guide;
    const of = steps.length + exercises.length;
    if (!writeProgress({ ...progress, [this.lesson]: { done: this.done, of } }))
      this.app.warn("This browser will not store your progress, so it lasts for this page only.");
  }

  forgetProgress() {
    writeProgress({});
    this.done = [];
    this.app.redraw();
  }
}
