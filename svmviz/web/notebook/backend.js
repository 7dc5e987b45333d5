// The `Backend` of a board in a notebook: one lesson, answered by the kernel.
/** @import { Backend, Connection, Reply } from "../types.js" */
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
    /** @type {{-readonly [Key in keyof Connection]: Connection[Key]}} */
    const connection = {
      route: "worker",
      send: (request) => {
        stopPolling();
        const { revision } = this;
        this.#channel.send({ kind: "request", request: JSON.stringify(request), revision });
      },
      // The request waits in the kernel's queue, so there is no other route to find.
      drop() {
        connection.notice = { text: NO_KERNEL };
        connection.onnotice?.();
      },
      stopPolling,
      close: stopPolling,
    };
    this.receive = (reply) => {
      connection.notice = null;
      if (reply) awaitsJob = !reply.final;
      // The kernel sends nothing unasked. One question at a time, so that none pile up behind a cell.
      clearTimeout(poller);
      if (awaitsJob) poller = setTimeout(() => this.#channel.send({ kind: "collect" }), POLL_MS);
      if (reply) receive(reply);
    };
    return connection;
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
