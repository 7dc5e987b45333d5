// What all parts of the board share, and the loop that redraws them.
/** @import { Backend, Data, Mark, Part, Point, Scene, Setup, Show, Tool } from "./types.js" */
import { messageOf } from "./files/requests.js";
import { Tour } from "./learn/tour.js";
import { Viewport } from "./plot/viewport.js";
import { browserStorage } from "./state/browser-storage.js";
import { CLASSES, positionAddedBy } from "./state/classes.js";
import { withHandlesInView } from "./state/edits.js";
import { chooseRoute, mode, shows } from "./state/mode.js";
import { SceneStorage } from "./state/storage.js";
import { Store, stateOf } from "./state/store.js";
import { Sync } from "./state/sync.js";

/** @type {Mark[]} */
const NOTHING = [];
const REST_MS = 180;
const WARNING_MS = 9000;

/** Kept across page switches. */
const preferences = {
  tool: /** @type {Tool} */ ("plus"),
  snap: false,
  moreTools: false,
  allDigits: false,
};

/** @type {Map<string, Store>} each lesson's store as it was left, for its undo history */
const earlierStores = new Map();

/** Outlives a page switch, and with it any set that the browser would not store. */
const storage = new SceneStorage({
  tab: () => browserStorage("sessionStorage"),
  browser: () => browserStorage("localStorage"),
});

export class App {
  /** @type {Part | null} */
  page = null;
  /** @type {string[]} those of the term that the reader points at */
  litRoles = [];
  /** @type {number | string | null} a point's index, or a handle's name */
  selected = null;
  /** @type {number | null} */
  hovered = null;
  /** @type {Point | null} the keyboard's cross-hair */
  cursor = null;
  preferences = preferences;
  storage = storage;
  warning = "";
  /** The warning is mere news. */
  isNews = false;
  /** @type {string[]} the layers that the presenter has yet to reveal */
  concealed = [];
  size = { width: 0, height: 0 };
  #scheduled = 0;
  #restTimer = 0;
  #warningTimer = 0;
  /** What the user was last told of a failure to store. */
  #storageProblem = "";
  #closing = new AbortController();
  #buildPage;

  /**
   * @param {Setup} setup
   * @param {Backend} backend
   * @param {() => Promise<void>} buildPage builds the page anew, with another app
   * @param {(app: App) => Tour} newTour
   */
  constructor(setup, backend, buildPage, newTour = (app) => new Tour(app)) {
    this.setup = setup;
    this.backend = backend;
    this.#buildPage = buildPage;
    this.palette = this.setup.palettes.light;
    /** The store of Explore and the front page. `store` is whichever the board shows. */
    this.own = new Store(this.#openingState(), this.setup.follows, () => this.#edited(this.own));
    this.store = this.own;
    this.own.resume(earlierStores.get(this.scene.lesson));
    earlierStores.set(this.scene.lesson, this.own);
    storage.startFrom(this.own.state);
    /** @type {Tour} */
    this.tour = newTour(this);
    this.sync = new Sync(this);
    this.viewport = this.#measure();
    addEventListener("pagehide", () => this.rest(), { signal: this.signal });
    addEventListener("resize", () => this.redraw(), { signal: this.signal });
    const seeOtherTabs = () => {
      storage.sets.refresh();
      this.redraw();
    };
    addEventListener("storage", seeOtherTabs, { signal: this.signal });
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
    return !this.stage && this.setup.point_limit > 0;
  }

  /** A step offers only some tools, and an embedded board may offer none. @param {Show["tools"][number]} tool */
  allows(tool) {
    return shows("tools") && (this.tour.show?.tools.includes(tool) ?? true);
  }

  /** @returns {Tool | "none"} what a click on the board does */
  get tool() {
    /** @type {Tool[]} */
    const candidates = [preferences.tool, "plus"];
    const isAllowed = (/** @type {Tool} */ tool) => {
      if (tool === "erase" || tool === "flip") return this.allows(tool);
      return this.allows("add") && positionAddedBy(tool) < this.setup.class_limit;
    };
    return candidates.find(isAllowed) ?? "none";
  }

  get snaps() {
    return preferences.snap && this.allows("snap");
  }

  /** @param {Partial<typeof preferences>} changes */
  prefer(changes) {
    Object.assign(preferences, changes);
    this.redraw();
  }

  /** @param {string[]} roles to light up, of which those that are on show count */
  light(roles) {
    const marks = (this.sync.frame?.panels ?? []).flatMap((one) =>
      "marks" in one ? one.marks : [],
    );
    /** @type {string[]} */
    const onShow = [...this.marks, ...marks].map(({ role }) => role);
    if (this.showsPoints) onShow.push(...CLASSES.map(({ role }) => role));
    this.litRoles = roles.filter((role) => onShow.includes(role));
    this.redraw();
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

  /**
   * News, which joins a warning that is still showing.
   * @param {string} text
   */
  tell(text) {
    const standing = this.isNews ? "" : this.warning;
    this.warn(`${standing} ${text}`.trim(), 2 * WARNING_MS);
    this.isNews = !standing;
  }

  /**
   * Show a scene from outside, as one step of undo. Its points do not become the user's.
   * @param {Scene} scene
   * @param {{staysHere?: boolean}} [options] if so, the scene waits in Explore
   */
  takeScene(scene, { staysHere = false } = {}) {
    if (!staysHere) this.tour.explore();
    this.warn("");
    this.own.show(scene);
    if (mode.embedded) this.own.history.past = [];
  }

  /**
   * Show another lesson's points, under this lesson's opening settings.
   * @param {Data} data
   * @param {{staysHere?: boolean}} [options]
   */
  takePoints(data, options) {
    const { opening } = this.setup;
    this.takeScene(withHandlesInView(opening, { ...opening, data }), options);
  }

  /**
   * Show a table's points, which become the user's newest set.
   * @param {Data} shown
   * @param {Data} all of them, where `shown` is a sample
   * @param {Scene["params"]} params the settings that the table brings
   */
  takeData(shown, all, params) {
    this.tour.explore();
    this.warn("");
    this.#storageProblem = "";
    this.own.importPoints(shown, all, params);
  }

  /** @param {string} id of one of the user's sets */
  forgetSet(id) {
    storage.sets.forget(id);
    this.#edited();
  }

  /** Leaves no trace of the user's points: in storage, on this tab's boards, or in their undo. */
  forgetAllSets() {
    this.rest();
    storage.forgetAll();
    earlierStores.clear();
    this.rebuild();
  }

  /**
   * Replaces this app, for another route or notation, or for Present. If the new page does not
   * come, this one stays and says why.
   * @returns {Promise<boolean>} whether it came
   */
  async rebuild() {
    try {
      await this.#buildPage();
      return true;
    } catch (error) {
      this.warn(messageOf(error));
      return false;
    }
  }

  /** @param {Scene | null} scene a stop's, or null for the user's own */
  workOn(scene) {
    const store = scene ? new Store(stateOf(scene), false, () => this.#edited()) : this.own;
    if (store !== this.store) this.sync.beginTransition();
    this.store = store;
    this.selected = this.hovered = null;
    this.concealed = [];
    this.litRoles = [];
    this.refresh();
  }

  /** @param {string[]} layers */
  conceal(layers) {
    this.concealed = layers;
    this.redraw();
  }

  /**
   * A visitor who has chosen no route stays on the one that they have been shown.
   * @param {string} lesson
   */
  go(lesson) {
    if (!mode.route) chooseRoute(this.tour.route.name);
    this.backend.go(this.backend.addressOf(lesson));
  }

  /** @param {{width: number, height: number}} size of the board, in pixels */
  resize({ width, height }) {
    this.size = { width, height };
    this.refresh();
  }

  redraw() {
    this.#scheduled ||= requestAnimationFrame(() => {
      this.#scheduled = 0;
      if (!this.signal.aborted) this.page?.draw();
    });
  }

  close() {
    this.rest();
    this.#closing.abort();
    this.sync.close();
  }

  /** @param {Store} store the one that has changed */
  #edited(store = this.store) {
    const count = this.scene.data.points.length;
    if (typeof this.selected === "number" && this.selected >= count) this.selected = null;
    if (this.hovered !== null && this.hovered >= count) this.hovered = null;
    if (!this.sync.draft && store !== this.own) this.tour.edited();
    else if (!this.sync.draft && !mode.embedded) this.#save();
    this.refresh();
  }

  #save() {
    storage.save(this.own.state);
    if (storage.problem && storage.problem !== this.#storageProblem)
      this.warn(storage.problem, 2 * WARNING_MS);
    this.#storageProblem = storage.problem;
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

  #openingState() {
    if (mode.embedded) return stateOf(this.setup.opening);
    const { state, warning } = storage.open(this.setup);
    if (warning) this.warn(warning);
    return state;
  }
}
