// A sheet's answers in localStorage, apart for each ID. See docs/scene-format.md.
/** @import { Answers, Keeper } from "./types.js" */
import { readRecord, writeRecord } from "../state/records.js";

/** @type {Record<string, any> | null} the record, while the browser will not store it */
let unstored = null;

const record = () => unstored ?? readRecord("localStorage", "homework");

/** @param {object} changes */
function change(changes) {
  const changed = { ...record(), ...changes };
  unstored = writeRecord("localStorage", "homework", changed) ? null : changed;
}

/** As the engine tidies it: case and outer spaces make no difference. @param {string} student */
const tidy = (student) => student.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

/** @implements {Keeper} */
export class BrowserKeeper {
  isPlatform = false;
  #sheet;

  /** @param {string} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
    // Read once, so that a change of ID in another tab never takes over this one's answers.
    this.student = String(record().student ?? "");
  }

  /** @param {string} student "" to ask again */
  chooseStudent(student) {
    this.student = student;
    change({ student });
  }

  get problem() {
    return unstored
      ? "This browser will not store your work. Download the hand-in before you leave this page."
      : "";
  }

  get #key() {
    return `${this.#sheet}/${tidy(this.student)}`;
  }

  /** @returns {Answers} */
  read() {
    return record().answers?.[this.#key] ?? {};
  }

  /** @param {Answers} answers */
  write(answers) {
    change({ answers: { ...record().answers, [this.#key]: answers } });
  }
}
