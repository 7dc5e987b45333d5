// Lets a drag send its next draft before the last has come back. Otherwise the engine in this
// browser would stand idle whenever the page is too busy drawing to take its reply.
/** @import { Request } from "../types.js" */

/** Behind a slower trip, the second draft would be stale before its turn came. */
const QUICK_TRIP_MS = 50;

export class Overlap {
  /** @type {{request: Request, sentAt: number}[]} those with no reply yet, oldest first */
  #awaited = [];
  #lastTripMs = Infinity;

  /** Whether it may go before the awaited request is answered. @param {Omit<Request, "id">} next */
  allows(next) {
    if (this.#awaited.length !== 1) return false;
    const { request } = this.#awaited[0];
    const isSameDrag = Boolean(request.draft && next.draft) && request.task === next.task;
    return isSameDrag && this.#lastTripMs < QUICK_TRIP_MS;
  }

  /**
   * @param {Request} request
   * @param {{overlaps: boolean}} options if it does not, no earlier reply is wanted any more
   */
  noteSent(request, { overlaps }) {
    if (!overlaps) this.#awaited = [];
    this.#awaited.push({ request, sentAt: performance.now() });
  }

  /**
   * @param {number} id
   * @returns {Request | undefined} the awaited request that has this id
   */
  noteReply(id) {
    const position = this.#awaited.findIndex(({ request }) => request.id === id);
    if (position < 0) return undefined;
    const { request, sentAt } = this.#awaited[position];
    this.#lastTripMs = performance.now() - sentAt;
    this.#awaited = this.#awaited.slice(position + 1); // an older one would only be a step back
    return request;
  }
}
