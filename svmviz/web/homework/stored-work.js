// One student's work on one sheet, in localStorage. See docs/scene-format.md.
/** @import { Answers, SheetSetup } from "../types.js" */
import { readSheets, writeSheets } from "../state/records.js";
import { covers, joined } from "./answers.js";
import { areFor, filed } from "./course-changes.js";

/**
 * @typedef {object} Entry
 * @property {Answers} answers
 * @property {boolean} [downloaded] one file holds all of them
 * @property {string[]} [copied_to] the sheets that took them when their own left the course
 */

/** @type {Record<string, Entry>} the entries that the browser would not store */
let unstored = {};
let hasAskedToPersist = false;

/** As the engine tidies it: case and outer spaces make no difference. @param {string} student */
export const tidyId = (student) =>
  student.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

/** @returns {Record<string, Entry>} by SHEET/ID */
function entries() {
  const all = { ...readSheets() };
  for (const [name, entry] of Object.entries(unstored))
    all[name] = { ...entry, answers: joined(entry.answers, all[name]?.answers ?? {}) };
  return all;
}

/**
 * @param {Record<string, Entry>} changes
 * @returns {boolean} whether the browser has stored them
 */
function store(changes) {
  const isStored = writeSheets({ ...entries(), ...changes });
  unstored = isStored ? {} : { ...unstored, ...changes };
  return isStored;
}

export class StoredWork {
  #sheet;
  #name;

  /**
   * @param {SheetSetup} sheet
   * @param {SheetSetup[]} sheets all of the course's
   * @param {string} student
   */
  constructor(sheet, sheets, student) {
    this.#sheet = sheet;
    this.#name = `${sheet.name}/${tidyId(student)}`;
    for (const [name, entry] of Object.entries(entries())) {
      const itsSheet = name.split("/")[0];
      const isTheirs = name === `${itsSheet}/${tidyId(student)}`;
      if (isTheirs && areFor(sheet, sheets, itsSheet, entry.answers)) this.#take(name, entry);
    }
  }

  /**
   * Answers under an earlier name of the sheet are copied, since that name may come back.
   * @param {string} name
   * @param {Entry} entry
   */
  #take(name, entry) {
    const { answers, copied_to = [] } = entry;
    if (copied_to.includes(this.#sheet.name)) return;
    this.write(joined(this.read(), filed(this.#sheet, answers)));
    if (name !== this.#name)
      store({ [name]: { ...entry, copied_to: [...copied_to, this.#sheet.name] } });
  }

  get isStored() {
    return !(this.#name in unstored);
  }

  /** Whether there is work that no downloaded file holds. */
  get needsDownload() {
    return Object.keys(this.read()).length > 0 && !entries()[this.#name].downloaded;
  }

  read() {
    return filed(this.#sheet, entries()[this.#name]?.answers ?? {});
  }

  /** @param {Answers} answers */
  write(answers) {
    const downloaded = entries()[this.#name]?.downloaded && covers(this.read(), answers);
    store({ [this.#name]: { answers, downloaded } });
    if (!hasAskedToPersist && Object.keys(answers).length) {
      hasAskedToPersist = true;
      // A browser may refuse, or have no such thing. The sheet asks for a download either way.
      navigator.storage?.persist?.().catch(() => {});
    }
  }

  /** @param {Answers} inFile the answers of a hand-in that the student now has */
  noteFile(inFile) {
    const answers = this.read();
    if (covers(inFile, answers)) store({ [this.#name]: { answers, downloaded: true } });
  }
}
