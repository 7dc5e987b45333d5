// A course's platform gives the ID, keeps the answers and takes the score. The browser keeps the
// answers too, so that the next launch makes up for whatever the platform has missed.
/** @import { Answers, SheetSetup } from "../types.js" */
/** @import { Keeper, ScormApi } from "./types.js" */
import { joined, tally } from "./answers.js";
import { filed } from "./course-changes.js";
import { ScormReports } from "./scorm-reports.js";
import { beginVisit } from "./scorm-visit.js";
import { StoredWork } from "./stored-work.js";
import { packed, unpacked } from "./suspend-data.js";

const NOT_TAKEN =
  "The course’s platform has not taken your latest work. This page will keep trying. If this " +
  "message stays, download the hand-in, and open the activity again in this browser.";
const TOO_LONG =
  "The platform has room for your marks, but not for all of your answers. Download the hand-in " +
  "before you leave, if you need it.";

/** @type {PlatformKeeper | null | undefined} a visit may begin only once */
let keeper;

/**
 * Null if no platform answers.
 * @param {SheetSetup} sheet
 * @param {SheetSetup[]} sheets all of the course's
 */
export function platformKeeper(sheet, sheets) {
  if (keeper === undefined) {
    const visit = beginVisit();
    keeper = visit && new PlatformKeeper(visit, sheet, sheets);
  }
  return keeper;
}

/** @implements {Keeper} */
export class PlatformKeeper {
  isPlatform = true;
  #sheet;
  #reports;
  #isWhole = true;

  /**
   * @param {{api: ScormApi, student: string}} visit
   * @param {SheetSetup} sheet
   * @param {SheetSetup[]} sheets
   */
  constructor({ api, student }, sheet, sheets) {
    this.student = student;
    this.work = new StoredWork(sheet, sheets, student);
    this.#sheet = sheet;
    this.#reports = new ScormReports(api);
    const kept = filed(sheet, unpacked(api.LMSGetValue("cmi.suspend_data")));
    const answers = joined(this.work.read(), kept);
    if (Object.keys(answers).length) this.write(answers);
  }

  get problem() {
    if (this.#reports.hasFailed) return NOT_TAKEN;
    return this.#isWhole ? "" : TOO_LONG;
  }

  /** @param {Answers} answers */
  write(answers) {
    this.work.write(answers);
    const { done, marks, outOf } = tally(this.#sheet, answers, true);
    const { text, isWhole } = packed(this.#sheet, answers);
    this.#isWhole = isWhole;
    const isComplete = done === this.#sheet.items.length;
    this.#reports.report({ suspendData: text, score: (100 * marks) / outOf, isComplete });
  }

  /** @type {Keeper["watch"]} */
  watch(listener, signal) {
    addEventListener("storage", listener, { signal });
    this.#reports.addEventListener("change", listener, { signal });
  }
}
