// Keeps the frame in step with the scene: a request waits for the last one's reply, and the newest
// scene wins.
/** @import { Bounds, Frame, Reply, Request, Scene, Task } from "../types.js" */
/** @import { App } from "../app.js" */
import { Overlap } from "./overlap.js";

const LATE_MS = 1200;
const DEAD_MS = 10000;

export class Sync {
  /** @type {Frame | null} */
  frame = null;
  /** @type {Scene | null} the scene that `frame` shows */
  frameScene = null;
  /** @type {Task | undefined} the task that `frame` was made for */
  frameTask;
  /** Counts the frames that came with an animation. */
  transition = 0;
  awaitsTransition = false;
  /** True while the scene is in mid-gesture. */
  draft = false;
  /** True while a link's scene is on its way. */
  awaitsLink = false;
  /** @type {Bounds | undefined} */
  window = undefined;
  /** @type {Task | undefined} */
  task = undefined;
  /** Why the scene has no frame. */
  refusal = "";
  /** @type {Request | null} */
  #sent = null;
  /** @type {object | null} the stores that the last request and the last frame were for */
  #sentStore = null;
  /** @type {object | null} */
  #frameStore = null;
  #inFlight = false;
  #overlap = new Overlap();
  #overdue = false;
  #final = false;
  #queued = false;
  #outOfTime = false;
  // Streamlit keeps the fragment's last reply across pages, so ids must never repeat.
  #id = Date.now() * 1000;
  #timer = 0;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.transport = app.backend.connect(
      (reply) => this.#receive(reply),
      () => this.#startOver(),
    );
    this.transport.onnotice = () => app.redraw();
  }

  /** The board is about to get a link's scene, so its present one needs no frame. */
  get paused() {
    return this.awaitsLink && this.app.store === this.app.own;
  }

  /** The frame is behind the scene, and the engine has been silent for too long or is not running. */
  get late() {
    return this.#overdue || (this.#inFlight && this.transport.route === "starting");
  }

  /** The frame, unless it is left over from another stop, whose words and numbers would mislead. */
  get freshFrame() {
    const isForStop = this.frameTask?.kind === this.task?.kind;
    return this.#frameStore === this.app.store && isForStop ? this.frame : null;
  }

  /** The next frame is to come with a short animation. */
  beginTransition() {
    this.awaitsTransition = this.frame !== null;
  }

  /** A job is at work on the scene. */
  get working() {
    return !this.#inFlight && !this.#final && this.#sent !== null;
  }

  /** That job is waiting for its turn on the server. */
  get waiting() {
    return this.working && this.#queued;
  }

  /** The frame is the last word on the scene. */
  get settled() {
    return this.#final && !this.draft && !this.paused && !this.#next();
  }

  pump() {
    const { route } = this.transport;
    const next = this.paused || route === "opening" ? null : this.#next();
    if (!next) return;
    const awaitsReply = this.#inFlight && route !== "starting";
    // On the server, a second request may cancel the first.
    const canOverlap = route === "worker" && this.#sentStore === this.app.store;
    if (!awaitsReply) this.#send(next);
    else if (canOverlap && this.#overlap.allows(next)) this.#send(next, { overlaps: true });
  }

  /** @param {Omit<Request, "id">} request */
  #send(request, { overlaps = false } = {}) {
    this.#sent = { ...request, id: ++this.#id };
    this.#sentStore = this.app.store;
    this.#overlap.noteSent(this.#sent, { overlaps });
    this.#inFlight = true;
    this.#final = false;
    this.transport.send(this.#sent);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#worry(), LATE_MS);
  }

  /** The user has stopped the job for this scene. */
  get stopped() {
    return Boolean(this.#sent?.stop);
  }

  /** The job for this scene ended before it was done. */
  get outOfTime() {
    return this.#final && this.#outOfTime;
  }

  /** Only an edit or the user's word may set this scene's job going again. */
  get #isHalted() {
    return this.stopped || this.outOfTime;
  }

  stopJob() {
    if (this.#sent && this.working) this.#send({ ...this.#sent, stop: true });
    this.app.refresh();
  }

  /** Ask for the scene again. The engine goes on with an experiment from where it ended. */
  resumeJob() {
    this.#sent = null;
    this.#inFlight = false;
    this.pump();
    this.app.refresh();
  }

  close() {
    clearTimeout(this.#timer);
    this.transport.close();
  }

  /** What was on its way is lost, and any job has ended. */
  #startOver() {
    this.#inFlight = false;
    if (this.#isHalted) {
      clearTimeout(this.#timer);
      this.#overdue = false;
      this.#final = true;
    } else this.#sent = null;
    this.pump();
    this.app.redraw();
  }

  /** @returns {Omit<Request, "id"> | null} */
  #next() {
    const { pending, scene } = this.app.store;
    if (pending) return { scene: pending.scene, action: pending.step.action };
    const sent = this.#sent;
    const same =
      sent?.scene === scene &&
      sent.task === this.task &&
      this.#sentStore === this.app.store &&
      !sent.action &&
      (this.#isHalted || String(sent.window) === String(this.window));
    if (!this.window || (same && (this.draft || !sent.draft))) return null;
    return {
      scene,
      window: this.window,
      draft: this.draft,
      task: this.task,
      notation: this.app.setup.notation,
    };
  }

  #worry() {
    this.#overdue = true;
    this.app.refresh();
    if (this.transport.route === "socket" || this.transport.route === "worker")
      this.#timer = setTimeout(() => this.transport.drop(), DEAD_MS);
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const sent = this.#sent;
    if (!sent) return;
    const id = reply.id ?? sent.id; // the reply to an unreadable request has none
    const overlapped = this.#overlap.noteReply(id);
    const isForNewest = id === sent.id;
    if (isForNewest) this.#takeAnswer(sent, reply);
    else if (overlapped) this.#takeFrame(overlapped, reply);
    else return; // nobody waits for it any more
    this.pump();
    this.app.refresh();
  }

  /**
   * @param {Request} sent the newest request
   * @param {Reply} reply
   */
  #takeAnswer(sent, reply) {
    clearTimeout(this.#timer);
    this.#inFlight = this.#overdue = false;
    this.#final = reply.final;
    this.#queued = reply.waiting;
    this.#outOfTime = reply.out_of_time;
    if (reply.final) this.transport.stopPolling();
    if (sent.action) {
      const { pending } = this.app.store;
      if (reply.error) this.app.warn(reply.error);
      if (pending?.scene === sent.scene && pending.step.action === sent.action)
        this.app.store.resolve(reply.scene);
    } else if (!sent.stop) {
      this.#takeFrame(sent, reply);
    }
  }

  /**
   * @param {Request} sent
   * @param {Reply} reply
   */
  #takeFrame(sent, reply) {
    this.frame = reply.frame;
    this.frameScene = sent.scene;
    this.frameTask = sent.task ?? undefined;
    this.#frameStore = this.#sentStore;
    this.refusal = reply.error ?? "";
    const isCurrent = sent.task === this.task && sent.scene === this.app.scene;
    if (this.awaitsTransition && this.#frameStore === this.app.store && sent.task === this.task) {
      this.awaitsTransition = false;
      this.transition += 1;
    }
    if (reply.verdict && isCurrent) this.app.tour.hear(reply.verdict);
  }
}
