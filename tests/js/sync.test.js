import assert from "node:assert/strict";
import test from "node:test";
import { Sync } from "../../svmviz/web/state/sync.js";

/** A board in mid-drag, whose first draft came back after `tripMs`. Each scene has a number. */
function dragging(context, { tripMs = 20, kind = "worker" } = {}) {
  let now = 0;
  context.mock.method(performance, "now", () => now);
  const requests = [];
  let receive, reroute;
  const line = { kind, send: (request) => requests.push(request), close() {} };
  const connect = (receiver, rerouted) => {
    [receive, reroute] = [receiver, rerouted];
    return line;
  };
  const scenes = { store: {}, asked: null };
  const sync = new Sync({ connect, scenes }, { changed() {} });
  Object.assign(sync, { isInGesture: true, window: [0, 1, 0, 1] });
  context.after(() => sync.close());
  const board = {
    sync,
    reroute,
    sent: () => requests.map(({ scene }) => scene.number),
    moveTo(...numbers) {
      for (const number of numbers) {
        scenes.asked = { number };
        sync.pump();
      }
    },
    answer(number, more = {}) {
      const { id } = requests.findLast(({ scene }) => scene.number === number);
      receive({ id, frame: `frame ${number}`, final: true, ...more });
    },
  };
  board.moveTo(0);
  now += tripMs;
  board.answer(0);
  return board;
}

test("two quick drafts are on their way at most, each is drawn, and the newest scene goes next", (t) => {
  const board = dragging(t);
  board.moveTo(1, 2, 3, 4);
  assert.deepEqual(board.sent(), [0, 1, 2]);
  board.answer(1);
  assert.deepEqual([board.sync.frame, board.sync.frameScene.number], ["frame 1", 1]);
  assert.deepEqual(board.sent(), [0, 1, 2, 4]);
});

test("a draft that comes after a newer one is not drawn, and one that never comes holds up nothing", (t) => {
  const board = dragging(t);
  board.moveTo(1, 2);
  board.answer(2);
  board.answer(1);
  assert.equal(board.sync.frame, "frame 2");
  board.moveTo(3, 4);
  assert.deepEqual(board.sent(), [0, 1, 2, 3, 4]);
});

for (const [name, options] of [
  ["a slow round trip", { tripMs: 100 }],
  ["the server's socket", { kind: "socket" }],
  ["the fragment", { kind: "fragment" }],
]) {
  test(`with ${name}, each draft waits for the last`, (t) => {
    const board = dragging(t, options);
    board.moveTo(1, 2, 3);
    assert.deepEqual(board.sent(), [0, 1]);
    board.answer(1);
    assert.deepEqual(board.sent(), [0, 1, 3]);
  });
}

test("the end of a drag waits for both drafts, and only its own reply settles the board", (t) => {
  const board = dragging(t);
  board.moveTo(1, 2);
  board.sync.isInGesture = false;
  board.moveTo(3);
  board.answer(1);
  assert.deepEqual([board.sent(), board.sync.settled], [[0, 1, 2], false]);
  board.answer(2);
  assert.deepEqual([board.sent(), board.sync.settled], [[0, 1, 2, 3], false]);
  board.answer(3);
  assert.deepEqual([board.sync.frame, board.sync.settled], ["frame 3", true]);
});

for (const [name, halt] of Object.entries({
  "was stopped"(board) {
    board.answer(1, { final: false });
    board.sync.stopJob();
  },
  "ran out of time": (board) => board.answer(1, { out_of_time: true }),
})) {
  test(`a job that ${name} goes on for Continue, and not for a resize or a new line`, (t) => {
    const board = dragging(t);
    board.sync.isInGesture = false;
    board.moveTo(1);
    halt(board);
    const before = board.sent();
    board.reroute();
    board.sync.window = [0, 2, 0, 1];
    board.sync.pump();
    assert.deepEqual([board.sent(), board.sync.settled], [before, true]);
    board.sync.resumeJob();
    assert.deepEqual([board.sent(), board.sync.stopped], [[...before, 1], false]);
  });
}
