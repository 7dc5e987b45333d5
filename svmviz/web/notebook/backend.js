// The `Backend` of a board in a notebook: one lesson, answered by the kernel.
/** @import { Backend, Transport, Reply } from "../types.js" */
/** @import { Channel } from "./types.js" */

const NO_KERNEL = "The kernel is busy, or has stopped. The board follows once it answers.";
const POLL_MS = 200;

/** @implements {Backend} */
export class NotebookBackend {
  /** That of the last change of scene that this view has heard of. */
  revision;
  pageInAddress = "";
  /** @type {(reply: Reply | null) => void} */
  receive = () => {};
  #channel;
  #page;

  /**
   * @param {Channel} channel
   * @param {{page: string, revision: number}} opened
   */
  constructor(channel, { page, revision }) {
    this.#channel = channel;
    this.#page = page;
    this.revision = revision;
  }

  async page() {
    return JSON.parse(this.#page);
  }

  /** @type {Backend["connect"]} */
  connect(receive) {
    let awaitsJob = false;
    let poller = 0;
    const stopPolling = () => {
      awaitsJob = false;
      clearTimeout(poller);
    };
    /** @type {{-readonly [Key in keyof Transport]: Transport[Key]}} */
    const transport = {
      kind: "worker",
      send: (request) => {
        stopPolling();
        const { revision } = this;
        this.#channel.send({ kind: "request", request: JSON.stringify(request), revision });
      },
      // The request waits in the kernel's queue, so there is no other way to find.
      drop() {
        transport.notice = { text: NO_KERNEL };
        transport.onnotice?.();
      },
      close: stopPolling,
    };
    this.receive = (reply) => {
      transport.notice = null;
      if (reply) awaitsJob = !reply.final;
      // The kernel sends nothing unasked. One question at a time, so that none pile up behind a cell.
      clearTimeout(poller);
      if (awaitsJob) poller = setTimeout(() => this.#channel.send({ kind: "collect" }), POLL_MS);
      if (reply) receive(reply);
    };
    return transport;
  }

  /** @type {Backend["file"]} */
  async file() {
    throw new Error("In a notebook, files go through Python.");
  }

  addressOf() {
    return "";
  }

  go() {}
}
