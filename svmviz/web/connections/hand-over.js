// A board's line to the server, which moves to the engine in this browser if the server is slow
// or full.
/** @import { LocalEngine } from "../local/engine.js" */
/** @import { Connect, Transport, Reply, Request } from "../types.js" */
import { Slowness } from "./slowness.js";

/** These last as long as the document, as the engine does. */
const slowness = new Slowness();
let hasTriedEngine = false;

/** @implements {Transport} */
export class HandOver {
  /** @type {Transport} */
  #line;
  #isLocal;
  /** The engine has drawn this lesson once, so its next frame will come at once. */
  #isRehearsed = false;
  /** @type {Request | null} */
  #last = null;
  /** When the last request was sent, until its first reply has come. */
  #sentAt = 0;

  /**
   * @param {{engine: LocalEngine, isForced: boolean, toServer: Connect}} ways
   * @param {(reply: Reply) => void} receive
   * @param {() => void} switched
   */
  constructor({ engine, isForced, toServer }, receive, switched) {
    this.engine = engine;
    this.toServer = toServer;
    this.receive = receive;
    this.switched = switched;
    engine.addEventListener("change", this.#followEngine);
    this.#isLocal = engine.isReady;
    this.#line = this.#connect();
    if (isForced) this.#startEngine();
  }

  get kind() {
    return this.#line.kind;
  }

  get notice() {
    return this.#line.notice;
  }

  /** @param {Request} request */
  send(request) {
    // Only an edit moves the line. Stop and Continue are about work that the server has done.
    if (this.#isRehearsed && request.scene !== this.#last?.scene) this.#move({ toLocal: true });
    this.#last = request;
    this.#sentAt = performance.now();
    this.#line.send(request);
  }

  drop() {
    this.#line.drop();
  }

  close() {
    this.engine.removeEventListener("change", this.#followEngine);
    this.#line.close();
  }

  #connect() {
    if (this.#isLocal) return this.engine.connect(this.receive, this.switched);
    return this.toServer((reply) => this.#hearServer(reply), this.#followServer);
  }

  /** @param {{toLocal: boolean}} where */
  #move({ toLocal }) {
    this.#line.close();
    this.#isLocal = toLocal;
    this.#isRehearsed = false;
    this.#line = this.#connect();
  }

  /** @param {Reply} reply */
  #hearServer(reply) {
    if (this.#sentAt && reply.id === this.#last?.id) {
      slowness.note(performance.now() - this.#sentAt, 1000 * reply.seconds);
      this.#sentAt = 0;
    }
    if (slowness.isSlow) this.#startEngine();
    this.receive(reply);
  }

  /** Only once: if the engine fails, the server is still there. */
  #startEngine() {
    if (!hasTriedEngine) this.engine.start();
    hasTriedEngine = true;
  }

  #followServer = () => {
    if (this.notice) this.#startEngine();
    this.switched();
  };

  #followEngine = async () => {
    if (this.#isLocal && !this.engine.isReady) {
      this.#move({ toLocal: false });
      this.switched();
    } else if (this.engine.isReady) {
      if (this.#last) await this.engine.rehearse(this.#last);
      this.#isRehearsed = this.engine.isReady;
      // A server that has turned the board away has no work to keep it there.
      if (!(this.#isRehearsed && this.notice)) return;
      this.#move({ toLocal: true });
      this.switched();
    }
  };
}
