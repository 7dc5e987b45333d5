// The user's own sets in localStorage. Each has a record of its own, which is written once and
// never changed, so that one tab cannot overwrite what another has stored.
/** @import { Keys } from "./browser-storage.js" */
/** @import { OwnSet } from "./own-sets.js" */
import { isDrawable } from "./own-sets.js";

const VERSION = 1;
const PREFIX = "svmviz.set.";

/**
 * @param {Keys} storage
 * @param {string} prefix
 */
export function keysStartingWith(storage, prefix) {
  const keys = Array.from({ length: storage.length }, (_, k) => storage.key(k) ?? "");
  return keys.filter((key) => key.startsWith(prefix));
}

export class SetStorage {
  /** @type {OwnSet[]} those that the browser has refused, which are offered again at each change */
  unstored = [];
  /** @type {"full" | "barred" | null} why it refused them */
  refusal = null;
  /** How many records are damaged, or from a newer version. They are left alone. */
  unreadableCount = 0;
  /** @type {Map<string, OwnSet>} by id */
  #stored = new Map();
  /** @type {Map<string, string[]>} for an unstored set's id, the ids of its stored forerunners */
  #replaces = new Map();
  #storage;

  /** @param {() => Keys} storage a function, since merely naming a barred storage throws */
  constructor(storage) {
    this.#storage = storage;
  }

  /** The sets of every tab, newest first. */
  get all() {
    const replaced = [...this.#replaces.values()].flat();
    const current = [...this.#stored.values()].filter(({ id }) => !replaced.includes(id));
    return [...this.unstored, ...current].sort((one, other) => other.time - one.time);
  }

  /** Catch up with what other tabs have stored or removed. */
  refresh() {
    const ids = this.#storedIds();
    const sets = ids.flatMap((id) => this.#stored.get(id) ?? this.#read(id) ?? []);
    this.#stored = new Map(sets.map((set) => [set.id, set]));
    this.unreadableCount = ids.length - sets.length;
  }

  /**
   * Store the difference between two lists, and touch no other set.
   * @param {OwnSet[]} before
   * @param {OwnSet[]} after
   */
  update(before, after) {
    const added = after.filter((set) => !before.includes(set));
    const dropped = before.filter((set) => !after.includes(set));
    const obsolete = dropped.flatMap(({ id }) => this.#withdraw(id));
    for (const set of added) {
      this.#withdraw(set.id);
      this.unstored.push(set);
      // The old records stay until the new one is safely written. Undo may have brought one back.
      this.#replaces.set(
        set.id,
        obsolete.filter((id) => !after.some((kept) => kept.id === id)),
      );
    }
    if (!added.length) this.#remove(obsolete);
    this.#writeUnstored();
  }

  /** @param {string} id */
  forget(id) {
    this.#remove(this.#withdraw(id));
    this.#writeUnstored();
  }

  forgetAll() {
    for (const { id } of this.unstored) this.#withdraw(id);
    this.#remove(this.#storedIds());
    this.unreadableCount = 0;
    this.refusal = null;
  }

  /**
   * Stop trying to store a set.
   * @param {string} id
   * @returns {string[]} the ids of the records that may hold it, or an earlier form of it
   */
  #withdraw(id) {
    const forerunners = this.#replaces.get(id) ?? [];
    this.#replaces.delete(id);
    this.#stored.delete(id);
    this.unstored = this.unstored.filter((set) => set.id !== id);
    return [id, ...forerunners];
  }

  #writeUnstored() {
    this.refusal = null;
    for (const set of this.unstored) {
      const { id, time, data } = set;
      try {
        this.#storage().setItem(PREFIX + id, JSON.stringify({ version: VERSION, time, data }));
      } catch (error) {
        const isFull = /** @type {Error} */ (error).name === "QuotaExceededError";
        this.refusal = isFull ? "full" : "barred";
        continue;
      }
      const [, ...forerunners] = this.#withdraw(id);
      this.#remove(forerunners);
      this.#stored.set(id, set);
    }
  }

  /** @param {string[]} ids */
  #remove(ids) {
    const storedIds = this.#storedIds();
    for (const id of ids) {
      this.#stored.delete(id);
      if (storedIds.includes(id)) this.#storage().removeItem(PREFIX + id);
    }
  }

  #storedIds() {
    try {
      return keysStartingWith(this.#storage(), PREFIX).map((key) => key.slice(PREFIX.length));
    } catch {
      return []; // a barred storage holds nothing
    }
  }

  /**
   * @param {string} id
   * @returns {OwnSet | null}
   */
  #read(id) {
    try {
      const { version, time, data } = JSON.parse(this.#storage().getItem(PREFIX + id) ?? "");
      const isSound = version === VERSION && Number.isFinite(time) && isDrawable(data);
      return isSound ? { id, time, data } : null;
    } catch {
      return null;
    }
  }
}
