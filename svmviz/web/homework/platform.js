// A course's platform, through SCORM 1.2: it gives the ID, keeps the answers and takes the score.
/** @import { SheetSetup } from "../types.js" */
/** @import { Answers, Keeper, ScormApi } from "./types.js" */
import { tally } from "./answers.js";
import { packed, unpacked } from "./suspend-data.js";

const COMMIT_PAUSE_MS = 1500; // a commit is a request to the platform, so edits share one
const NOT_TAKEN = "The course’s platform did not take your work. Download the hand-in as well.";
const TOO_LONG =
  "The platform has room for your marks, but not for all of your boards. Download the hand-in " +
  "before you leave, if you need it.";

/** @type {PlatformKeeper | null | undefined} a visit may begin only once */
let visit;

/**
 * Null if no platform answers.
 * @param {SheetSetup} sheet
 */
export function platformKeeper(sheet) {
  if (visit === undefined) {
    const api = apiAbove(window) ?? (window.top?.opener ? apiAbove(window.top.opener) : null);
    const hasBegun = api && String(api.LMSInitialize("")) === "true";
    visit = hasBegun ? new PlatformKeeper(api, sheet) : null;
  }
  return visit;
}

/**
 * The platform leaves its runtime in a window that holds this one.
 * @param {Window} start
 * @returns {ScormApi | null}
 */
function apiAbove(start) {
  for (let place = start; ; place = place.parent) {
    try {
      if ("API" in place && place.API) return /** @type {ScormApi} */ (place.API);
    } catch {
      // A window of another origin may not be read. One further up still may be.
    }
    if (place === place.parent) return null;
  }
}

/** @implements {Keeper} */
class PlatformKeeper {
  isPlatform = true;
  problem = "";
  #api;
  #sheet;
  #answers;
  #commitTimer = 0;

  /**
   * @param {ScormApi} api
   * @param {SheetSetup} sheet
   */
  constructor(api, sheet) {
    this.#api = api;
    this.#sheet = sheet;
    this.student = String(api.LMSGetValue("cmi.core.student_id"));
    this.#answers = unpacked(api.LMSGetValue("cmi.suspend_data"));
    // With "suspend", the platform keeps the answers for the next visit.
    api.LMSSetValue("cmi.core.exit", "suspend");
    if (api.LMSGetValue("cmi.core.lesson_status") === "not attempted")
      api.LMSSetValue("cmi.core.lesson_status", "incomplete");
    // The specification's LMSFinish commits too.
    addEventListener("pagehide", () => api.LMSFinish(""), { once: true });
  }

  read() {
    return this.#answers;
  }

  /** @param {Answers} answers */
  write(answers) {
    const earlier = tally(this.#sheet, this.#answers);
    const { done, marks, outOf } = tally(this.#sheet, answers);
    const { text, isWhole } = packed(answers);
    this.#answers = answers;
    const values = {
      "cmi.suspend_data": text,
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100", // SCORM 1.2 takes a score only from 0 to 100
      "cmi.core.score.raw": String(Number(((100 * marks) / outOf).toFixed(2))),
      "cmi.core.lesson_status": done === this.#sheet.items.length ? "completed" : "incomplete",
    };
    const replies = Object.entries(values).map(([name, one]) => this.#api.LMSSetValue(name, one));
    this.problem = isWhole ? "" : TOO_LONG;
    if (replies.some((reply) => String(reply) !== "true")) this.problem = NOT_TAKEN;
    clearTimeout(this.#commitTimer);
    if (marks !== earlier.marks) this.#commit();
    else this.#commitTimer = setTimeout(() => this.#commit(), COMMIT_PAUSE_MS);
  }

  #commit() {
    if (String(this.#api.LMSCommit("")) !== "true") this.problem = NOT_TAKEN;
  }
}
