// One board's line to the engine, over whichever transport the host has. It decides when a request
// may go, which replies are still wanted, and when the engine has been silent for too long.
/** @import { Connect, Reply, Request, Transport } from "../types.js" */
import { Overlap } from "./overlap.js";

/** After this silence, the user is told. */
const LATE_MS = 1200;
/** After this much more, the transport is given up. */
const DEAD_MS = 10000;

const SERVER_IS_LATE = "Waiting for the server. Your edits are kept.";
const WORK_IS_LONG = "Computing… Your edits are kept.";

/**
 * @typedef {object} Abilities
 * @property {boolean} [isClosed] nothing can be sent yet
 * @property {boolean} [isStarting] a request may go unanswered, so the next does not wait for it
 * @property {boolean} [canDie] without saying so
 * @property {boolean} [takesTwo] drafts at once. On a server, the second would cancel the first.
 * @property {string} [lateText]
 */

/** @type {Record<Transport["kind"], Abilities>} */
const ABILITIES = {
  opening: { isClosed: true },
  socket: { canDie: true },
  fragment: {},
  starting: { isStarting: true },
  worker: { canDie: true, takesTwo: true, lateText: WORK_IS_LONG },
};

/**
 * @typedef {object} Listener
 * @property {(request: Request, reply: Reply) => void} replied for each reply that is still wanted
 * @property {() => void} lost whatever was on its way will not come, and any job has ended
 * @property {() => void} changed `isLate` or `notice` may have
 */

export class Connection {
  /** The newest request has had no reply yet. */
  isAwaiting = false;
  #isOverdue = false;
  /** @type {Request | null} */
  #newest = null;
  #overlap = new Overlap();
  // Streamlit keeps the fragment's last reply across pages, so ids must never repeat.
  #lastId = Date.now() * 1000;
  #timer = 0;
  #listener;
  #transport;

  /**
   * @param {Connect} connect
   * @param {Listener} listener
   */
  constructor(connect, listener) {
    this.#listener = listener;
    const switched = () => {
      this.isAwaiting = false;
      listener.lost();
    };
    this.#transport = connect((reply) => this.#receive(reply), switched);
    this.#transport.onnotice = listener.changed;
  }

  /** For tests and benchmarks to read on the page. */
  get transportName() {
    return this.#transport.kind;
  }

  get notice() {
    return this.#transport.notice ?? null;
  }

  get isStarting() {
    return Boolean(this.#abilities.isStarting);
  }

  /** A reply is awaited, and the engine has been silent for too long or is not running. */
  get isLate() {
    return this.#isOverdue || (this.isAwaiting && this.isStarting);
  }

  /** What to tell the user while it is late. */
  get lateText() {
    return this.#abilities.lateText ?? SERVER_IS_LATE;
  }

  get #abilities() {
    return ABILITIES[this.#transport.kind];
  }

  /**
   * Sends a request if its turn has come. If not, offer the newest again after the next reply.
   * @param {Omit<Request, "id">} request
   * @param {{isSameBoard: boolean}} relation to the last request
   * @returns {Request | null} as it was sent
   */
  offer(request, { isSameBoard }) {
    const { isClosed, isStarting, takesTwo } = this.#abilities;
    if (isClosed) return null;
    if (!this.isAwaiting || isStarting) return this.send(request);
    const overlaps = Boolean(takesTwo) && isSameBoard && this.#overlap.allows(request);
    return overlaps ? this.send(request, { overlaps }) : null;
  }

  /**
   * Sends a request at once. Unless it overlaps them, it takes the place of all earlier ones.
   * @param {Omit<Request, "id">} request
   */
  send(request, { overlaps = false } = {}) {
    const sent = { ...request, id: ++this.#lastId };
    this.#newest = sent;
    this.#overlap.noteSent(sent, { overlaps });
    this.isAwaiting = true;
    this.#transport.send(sent);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#becomeOverdue(), LATE_MS);
    return sent;
  }

  stopWaiting() {
    clearTimeout(this.#timer);
    this.isAwaiting = false;
    this.#isOverdue = false;
  }

  close() {
    clearTimeout(this.#timer);
    this.#transport.close();
  }

  #becomeOverdue() {
    this.#isOverdue = true;
    if (this.#abilities.canDie) this.#timer = setTimeout(() => this.#transport.drop(), DEAD_MS);
    this.#listener.changed();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const newest = this.#newest;
    if (!newest) return;
    const id = reply.id ?? newest.id; // the reply to an unreadable request has none
    const overlapped = this.#overlap.noteReply(id);
    if (id === newest.id) {
      this.stopWaiting();
      this.#listener.replied(newest, reply);
    } else if (overlapped) this.#listener.replied(overlapped, reply);
  }
}
