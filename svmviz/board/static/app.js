// What all parts of the board share, and the loop that redraws them.
/** @import { Component, Data, Mark, Part, Point, Scene, Tool } from "./types.js" */
import { Tour } from "./course/tour.js";
import { Viewport } from "./plot/viewport.js";
import { withHandlesInView } from "./state/edits.js";
import { mode, readSetup } from "./state/mode.js";
import { arrive, load, save } from "./state/storage.js";
import { Store, whole } from "./state/store.js";
import { Sync } from "./state/sync.js";

/** @type {Mark[]} */
const NOTHING = [];
const REST_MS = 180;
const WARNING_MS = 9000;

/** Kept across page switches. */
const preferences = { tool: /** @type {Tool} */ ("plus"), snap: false };

/** @type {Map<string, Store>} each lesson's store as it was left, for its undo history */
const left = new Map();

export class App {
  /** @type {Part[]} */
  parts = [];
  /** @type {number | string | null} a point's index, or a handle's name */
  selected = null;
  /** @type {number | null} */
  hovered = null;
  /** @type {Point | null} the keyboard's cross-hair */
  cursor = null;
  preferences = preferences;
  warning = "";
  /** The warning is mere news. */
  isNews = false;
  /** @type {string[]} the layers that the presenter has yet to reveal */
  concealed = [];
  size = { width: 0, height: 0 };
  #scheduled = 0;
  #restTimer = 0;
  #warningTimer = 0;
  #closing = new AbortController();

  /**
   * @param {Component} component
   * @param {() => void} rebuild replaces this app, after a change of mode
   */
  constructor(component, rebuild) {
    this.rebuild = rebuild;
    this.setup = readSetup(component.data.setup);
    this.palette = this.setup.palettes.light;
    /** The store of free play. `store` is whichever the board shows. */
    this.own = new Store(this.#restore(), this.setup.follows, () => this.#edited());
    this.store = this.own;
    this.own.resume(left.get(this.scene.lesson));
    left.set(this.scene.lesson, this.own);
    this.tour = new Tour(this);
    this.sync = new Sync(this, component);
    this.viewport = this.#measure();
    addEventListener("pagehide", () => this.rest(), { signal: this.signal });
  }

  /** Aborted when the board leaves the page. */
  get signal() {
    return this.#closing.signal;
  }

  get scene() {
    return this.store.scene;
  }

  /** What fills the board in place of the user's points, if anything does. */
  get stage() {
    return this.sync.frame?.stage ?? null;
  }

  /** The marks on the board. */
  get marks() {
    return (this.stage?.marks ?? this.sync.frame?.board) || NOTHING;
  }

  /** The user's points are on the board, and can be edited there. */
  get showsPoints() {
    return !this.stage && this.setup.pointLimit > 0;
  }

  /** The frame's numbers line up with the scene's points. */
  get aligned() {
    return this.sync.frameScene?.data.points.length === this.scene.data.points.length;
  }

  /** The point to highlight in every panel. */
  get highlighted() {
    return this.hovered ?? (typeof this.selected === "number" ? this.selected : null);
  }

  /** Call before each edit of a gesture: frames are drafts until it pauses. */
  moving() {
    this.sync.draft = true;
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => this.rest(), REST_MS);
  }

  rest() {
    clearTimeout(this.#restTimer);
    if (!this.sync.draft) return;
    this.sync.draft = false;
    this.#edited();
  }

  /** @param {number | string | null} target */
  select(target) {
    this.selected = target;
    this.redraw();
  }

  /** @param {number | null} index */
  hover(index) {
    if (index === this.hovered) return;
    this.hovered = index;
    this.redraw();
  }

  /** @param {string} text */
  warn(text, milliseconds = WARNING_MS) {
    this.warning = text;
    this.isNews = false;
    clearTimeout(this.#warningTimer);
    if (text) this.#warningTimer = setTimeout(() => this.warn(""), milliseconds);
    this.redraw();
  }

  /** @param {string} text */
  tell(text) {
    this.warn(text, 2 * WARNING_MS);
    this.isNews = true;
  }

  /**
   * Show a scene from outside, as one step of undo.
   * @param {Scene} scene
   */
  takeScene(scene) {
    whole.add(scene);
    this.takeData(scene.data, scene.data, scene);
  }

  /**
   * Show another lesson's points, under this lesson's opening settings.
   * @param {Data} data
   */
  takePoints(data) {
    const { opening } = this.setup;
    this.takeScene(withHandlesInView(opening, { ...opening, data }));
  }

  /** The set that the user last edited by hand or imported, if there is one. */
  get myPoints() {
    return this.own.state.mine.at(0);
  }

  useMyPoints() {
    const data = this.myPoints;
    if (data) this.own.edit((scene) => ({ ...scene, data }));
  }

  /**
   * @param {Data} data
   * @param {Data} all to keep among the user's sets, where `data` is a sample of it
   * @param {Scene} scene
   */
  takeData(data, all, scene = { ...this.own.scene, data }) {
    this.tour.open("free");
    arrive(data, all);
    this.store.edit(() => scene);
    if (mode.embedded) this.store.history.past = [];
    this.warn("");
  }

  /** @param {Scene | null} scene one of the guide's, or null for free play */
  workOn(scene) {
    this.rest();
    this.selected = this.hovered = null;
    const state = scene && { scene, carried: null, mine: [] };
    this.store = state ? new Store(state, false, () => this.#edited()) : this.own;
    this.tour.save();
    this.refresh();
  }

  /** @param {string[]} layers */
  conceal(layers) {
    this.concealed = layers;
    this.redraw();
  }

  /** @param {string} lesson */
  go(lesson) {
    // As the browser's own history would. A trigger is lost once the server has been replaced.
    history.pushState(
      {},
      "",
      `${this.sync.component.data.base}/${lesson === "start" ? "" : lesson}`,
    );
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /** @param {{width: number, height: number}} size of the board, in pixels */
  resize({ width, height }) {
    this.size = { width, height };
    this.refresh();
  }

  redraw() {
    this.#scheduled ||= requestAnimationFrame(() => {
      this.#scheduled = 0;
      for (const part of this.parts) part.draw();
    });
  }

  close() {
    this.rest();
    this.#closing.abort();
    this.sync.close();
  }

  #edited() {
    const count = this.scene.data.points.length;
    if (typeof this.selected === "number" && this.selected >= count) this.selected = null;
    if (this.hovered !== null && this.hovered >= count) this.hovered = null;
    try {
      if (!this.sync.draft && this.store !== this.own) this.tour.edited();
      else if (!this.sync.draft && !mode.embedded) save(this.own.state);
    } catch {
      this.warn("This browser will not store the scene, so a reload would lose it.");
    }
    this.refresh();
  }

  refresh() {
    const own = this.#measure();
    const { stage } = this;
    const options = { equal: stage?.equal, logX: stage?.x.log, logY: stage?.y.log };
    const viewport = stage ? new Viewport(stage.window, own.width, own.height, options) : own;
    if (!viewport.sameAs(this.viewport)) this.viewport = viewport;
    if (this.size.width && this.size.height) this.sync.window = own.visible;
    if (!this.signal.aborted) this.sync.pump();
    this.redraw();
  }

  #measure() {
    const { window, stretched } = this.scene.data;
    return new Viewport(window, this.size.width || 1, this.size.height || 1, { equal: !stretched });
  }

  #restore() {
    const fresh = { scene: this.setup.opening, carried: null, mine: [] };
    try {
      return mode.embedded ? fresh : load(this.setup);
    } catch (error) {
      this.warn(
        `The points stored in this tab could not be opened: ${/** @type {Error} */ (error).message}.`,
      );
      return fresh;
    }
  }
}
