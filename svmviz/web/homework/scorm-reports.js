// Gets a student's standing to the platform, though a commit may be lost without a word.
//
// Moodle's runtime sends only the values that differ from those that it last tried to send, and
// LMSCommit answers "true" when the network is down. So each commit is repeated a little later,
// after slightly different values, and it is believed only if the host can be reached.
/** @import { ScormApi, Standing } from "./types.js" */

const COMMIT_PAUSE_MS = 1500; // a commit is a request to the platform, so edits share one
const REPEAT_PAUSE_MS = 10_000;

const isHostReachable = () =>
  fetch(location.href, { method: "HEAD", cache: "no-store" }).then(
    () => true,
    () => false,
  );

/**
 * Other values, which do no harm if they are the last to arrive.
 * @param {Standing} standing
 * @returns {Standing}
 */
function justBelow({ suspendData, score }) {
  return { suspendData: `${suspendData} `, score: Math.max(score - 0.01, 0), isComplete: false };
}

/** It sends the event "change" when `hasFailed` changes. */
export class ScormReports extends EventTarget {
  /** A commit has failed, and none has sent every value since. */
  hasFailed = false;
  #api;
  /** @type {Standing} */
  #standing = { suspendData: "", score: -1, isComplete: false };
  #commitTimer = 0;
  #repeatTimer = 0;

  /** @param {ScormApi} api */
  constructor(api) {
    super();
    this.#api = api;
  }

  /** @param {Standing} standing */
  report(standing) {
    const isNewScore = standing.score !== this.#standing.score;
    this.#standing = standing;
    this.#set(standing); // at once, for the commit that is made on leaving
    clearTimeout(this.#commitTimer);
    if (isNewScore) this.#send();
    else this.#commitTimer = setTimeout(() => this.#send(), COMMIT_PAUSE_MS);
  }

  async #send() {
    this.#repeatLater();
    if (!(this.#commit(this.#standing) && (await isHostReachable()))) this.#tell(true);
  }

  #repeatLater() {
    this.#repeatTimer ||= setTimeout(() => {
      this.#repeatTimer = 0;
      // From a hidden page Moodle sends beacons, which get no reply and may arrive out of order.
      if (document.hidden) this.#repeatLater();
      else this.#repeat();
    }, REPEAT_PAUSE_MS);
  }

  async #repeat() {
    this.#commit(justBelow(this.#standing));
    this.#set(this.#standing);
    const wasReachable = await isHostReachable();
    const isTaken = this.#commit(this.#standing) && wasReachable && (await isHostReachable());
    const isOvertaken = this.#repeatTimer !== 0; // by a commit, which has its own repeat
    if (!isTaken) this.#repeatLater();
    if (!isTaken || !isOvertaken) this.#tell(!isTaken);
  }

  /** @param {Standing} standing */
  #set({ suspendData, score, isComplete }) {
    const values = {
      "cmi.suspend_data": suspendData,
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(Number(score.toFixed(2))),
      "cmi.core.lesson_status": isComplete ? "completed" : "incomplete",
    };
    const replies = Object.entries(values).map(([name, one]) => this.#api.LMSSetValue(name, one));
    return replies.every((reply) => String(reply) === "true");
  }

  /** @param {Standing} standing */
  #commit(standing) {
    try {
      const isSet = this.#set(standing);
      return String(this.#api.LMSCommit("")) === "true" && isSet;
    } catch {
      return false; // older versions of Moodle let the network's error through
    }
  }

  /** @param {boolean} hasFailed */
  #tell(hasFailed) {
    if (hasFailed === this.hasFailed) return;
    this.hasFailed = hasFailed;
    this.dispatchEvent(new Event("change"));
  }
}
