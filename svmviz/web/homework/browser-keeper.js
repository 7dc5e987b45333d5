// A sheet that is kept by the browser alone, for the ID that the student types.
/** @import { Answers, SheetSetup } from "../types.js" */
/** @import { Keeper } from "./types.js" */
import { readRecord, writeRecord } from "../state/records.js";
import { StoredWork } from "./stored-work.js";

/** @type {string | null} the last ID, while the browser will not store it */
let unstoredStudent = null;

/** @implements {Keeper} */
export class BrowserKeeper {
  isPlatform = false;
  #sheet;
  #sheets;

  /**
   * @param {SheetSetup} sheet
   * @param {SheetSetup[]} sheets all of the course's
   */
  constructor(sheet, sheets) {
    this.#sheet = sheet;
    this.#sheets = sheets;
    // Read once, so that a change of ID in another tab never takes over this one's answers.
    this.student = unstoredStudent ?? String(readRecord("localStorage", "homework").student ?? "");
    this.work = new StoredWork(sheet, sheets, this.student);
  }

  /** @param {string} student "" to ask again */
  chooseStudent(student) {
    this.student = student;
    this.work = new StoredWork(this.#sheet, this.#sheets, student);
    const record = { ...readRecord("localStorage", "homework"), student };
    unstoredStudent = writeRecord("localStorage", "homework", record) ? null : student;
  }

  get problem() {
    return this.work.isStored
      ? ""
      : "This browser will not store your work. Download the hand-in before you leave this page.";
  }

  /** @param {Answers} answers */
  write(answers) {
    this.work.write(answers);
  }

  /** @type {Keeper["watch"]} */
  watch(listener, signal) {
    addEventListener("storage", listener, { signal });
  }
}
