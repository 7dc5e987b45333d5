import assert from "node:assert/strict";
import test from "node:test";
import { HandOver } from "../../svmviz/web/connections/hand-over.js";
import { Slowness } from "../../svmviz/web/connections/slowness.js";

function slownessAfter(trips) {
  const slowness = new Slowness();
  for (const [roundTrip, work] of trips) slowness.note(roundTrip, work);
  return slowness.isSlow;
}
const times = (count, trip) => Array(count).fill(trip);

test("waiting for the network or for a turn is slow", () => {
  assert.equal(slownessAfter(times(6, [105, 3])), true);
});

test("a heavy scene, a hiccup and an old spell of waiting are not", () => {
  assert.equal(slownessAfter(times(20, [120, 110])), false);
  assert.equal(slownessAfter([...times(5, [8, 3]), ...times(3, [900, 3])]), false);
  assert.equal(slownessAfter([...times(20, [105, 3]), ...times(3, [8, 3])]), false);
});

const line = (kind) => ({
  kind,
  sent: [],
  isOpen: true,
  send(request) {
    this.sent.push(request.id);
  },
  close() {
    this.isOpen = false;
  },
});

class FakeEngine extends EventTarget {
  isReady = false;
  starts = 0;
  line = line("worker");
  start() {
    this.starts += 1;
  }
  async rehearse() {}
  connect() {
    return this.line;
  }
  async become(isReady) {
    this.isReady = isReady;
    this.dispatchEvent(new Event("change"));
    await new Promise(setImmediate);
  }
}

test("a forced hand-over waits for an edit, and the next page starts in the browser", async () => {
  const [engine, server, scene] = [new FakeEngine(), line("socket"), {}];
  const ways = { engine, isForced: true, toServer: () => server };
  const board = new HandOver(ways, assert.fail, assert.fail);
  board.send({ id: 1, scene });
  await engine.become(true);
  board.send({ id: 2, scene, stop: true });
  board.send({ id: 3, scene: {} });
  assert.deepEqual([server.sent, engine.line.sent], [[1, 2], [3]]);
  assert.equal(server.isOpen, false);
  board.close();
  assert.equal(new HandOver(ways, assert.fail, assert.fail).kind, "worker");
  assert.equal(engine.starts, 1);
});

test("a board that a full server has turned away moves to the engine with no edit", async () => {
  const [engine, server] = [new FakeEngine(), line("opening")];
  const switched = test.mock.fn();
  const ways = { engine, isForced: false, toServer: () => server };
  const board = new HandOver(ways, assert.fail, switched);
  server.notice = { text: "The server is full." };
  assert.equal(board.notice, server.notice);
  await engine.become(true);
  assert.deepEqual([board.kind, server.isOpen, switched.mock.callCount()], ["worker", false, 1]);
});
