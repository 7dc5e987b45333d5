// A visit to a platform's SCORM 1.2 runtime, from LMSInitialize to LMSFinish.
/** @import { ScormApi } from "./types.js" */
import { readRecord, writeRecord } from "../state/records.js";

/**
 * Null if no platform answers.
 * @returns {{api: ScormApi, student: string} | null}
 */
export function beginVisit() {
  const holder = holderAbove(window) ?? (top?.opener ? holderAbove(top.opener) : null);
  if (!holder) return null;
  const { API: api } = holder;
  // After a reload of this frame alone the visit has begun already, so this answers "false".
  api.LMSInitialize("");
  // A runtime whose visit has ended tells nothing more. The work then waits in the browser.
  const student = String(
    api.LMSGetValue("cmi.core.student_id") || (readRecord("sessionStorage", "visit").student ?? ""),
  );
  if (!student) return null;
  writeRecord("sessionStorage", "visit", { student });
  // With "suspend", the platform keeps the answers for the next visit.
  api.LMSSetValue("cmi.core.exit", "suspend");
  if (api.LMSGetValue("cmi.core.lesson_status") === "not attempted")
    api.LMSSetValue("cmi.core.lesson_status", "incomplete");
  finishOnLeaving(api, holder);
  return { api, student };
}

/**
 * The platform leaves its runtime in a window that holds this one.
 * @param {Window} start
 * @returns {(Window & {API: ScormApi}) | null}
 */
function holderAbove(start) {
  for (let place = start; ; place = place.parent) {
    try {
      if ("API" in place && place.API) return /** @type {Window & {API: ScormApi}} */ (place);
    } catch {
      // A window of another origin may not be read. One further up still may be.
    }
    if (place === place.parent) return null;
  }
}

/**
 * A strict runtime cannot begin again once it has finished. So a frame that may only be reloading
 * commits, and leaves the visit open.
 * @param {ScormApi} api
 * @param {Window} holder
 */
function finishOnLeaving(api, holder) {
  let isLeaving = holder.top !== top; // a window of our own gives no sign that it is closing
  /** @type {any} */ (window).navigation?.addEventListener(
    "navigate",
    (/** @type {any} */ { destination, downloadRequest }) => {
      const staysHere = destination.sameDocument || downloadRequest !== null;
      isLeaving ||= !staysHere && destination.url !== location.href;
    },
  );
  const listening = new AbortController();
  const end = (/** @type {boolean} */ finishes) => {
    listening.abort();
    if (finishes)
      api.LMSFinish(""); // which commits too
    else api.LMSCommit("");
  };
  holder.addEventListener("pagehide", () => end(true), { signal: listening.signal });
  addEventListener("pagehide", () => end(isLeaving), { signal: listening.signal });
}
