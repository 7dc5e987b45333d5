// The tools that the board offers, and the one that the user has in hand.
/** @import { Show, Tool } from "../types.js" */
import { positionAddedBy } from "./classes.js";
import { shows } from "./mode.js";

/** Kept across page switches. */
const preferences = {
  tool: /** @type {Tool} */ ("plus"),
  snap: false,
  moreTools: false,
  allDigits: false,
};

export class Tools {
  preferences = preferences;
  #task;
  #classLimit;
  #changed;

  /**
   * @param {{task: {show: Show | undefined}, classLimit: number}} needs
   * @param {() => void} changed
   */
  constructor({ task, classLimit }, changed) {
    this.#task = task;
    this.#classLimit = classLimit;
    this.#changed = changed;
  }

  /**
   * A step offers only some tools, and an embedded board may offer none.
   * @param {Show["tools"][number]} tool
   */
  allows(tool) {
    return shows("tools") && (this.#task.show?.tools.includes(tool) ?? true);
  }

  /** @returns {Tool | "none"} what a click on the board does */
  get inHand() {
    /** @type {Tool[]} */
    const candidates = [preferences.tool, "plus"];
    const isAllowed = (/** @type {Tool} */ tool) => {
      if (tool === "erase" || tool === "flip") return this.allows(tool);
      return this.allows("add") && positionAddedBy(tool) < this.#classLimit;
    };
    return candidates.find(isAllowed) ?? "none";
  }

  /** The position of a new point's class: the tool's, or else the first. */
  get positionToAdd() {
    return Math.max(positionAddedBy(this.inHand), 0);
  }

  get snaps() {
    return preferences.snap && this.allows("snap");
  }

  /** @param {Partial<typeof preferences>} changes */
  prefer(changes) {
    Object.assign(preferences, changes);
    this.#changed();
  }
}
