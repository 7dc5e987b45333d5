// A connection's liveness, whichever transport is under it. sync.test.js has the overlap.
import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { Connection } from "../../svmviz/web/connections/connection.js";
import { ServerTransport } from "../../svmviz/web/connections/server-transport.js";

const SAME_BOARD = { isSameBoard: true };

function over(context, kind) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const transport = { kind, send() {}, drop: mock.fn(), close() {} };
  const replies = [];
  const lost = mock.fn();
  const connect = (receive, switched) => Object.assign(transport, { receive, switched });
  const replied = (request) => replies.push(request.id);
  const connection = new Connection(connect, { replied, lost, changed() {} });
  const wait = (milliseconds) => context.mock.timers.tick(milliseconds);
  return { connection, transport, replies, lost, wait };
}

for (const [kind, drops] of Object.entries({ socket: 1, worker: 1, fragment: 0 }))
  test(`a silent ${kind} is late, and then ${drops ? "is" : "is not"} given up`, (t) => {
    const { connection, transport, wait } = over(t, kind);
    connection.send({});
    wait(1199);
    assert.equal(connection.isLate, false);
    wait(1);
    assert.equal(connection.isLate, true);
    assert.match(connection.lateText, kind === "worker" ? /Computing/ : /server/);
    wait(10000);
    assert.equal(transport.drop.mock.callCount(), drops);
  });

test("a late reply saves the transport, and so does the board's leaving", (t) => {
  const { connection, transport, wait } = over(t, "socket");
  const { id } = connection.send({});
  wait(1200);
  transport.receive({ id });
  assert.equal(connection.isLate, false);
  wait(20000);
  connection.send({});
  wait(1200);
  connection.close();
  wait(20000);
  assert.equal(transport.drop.mock.callCount(), 0);
});

test("nothing goes while it opens, and a switch frees it for the next request", (t) => {
  const { connection, transport, lost } = over(t, "opening");
  assert.equal(connection.offer({}, SAME_BOARD), null);
  transport.kind = "socket";
  assert.ok(connection.offer({}, SAME_BOARD));
  assert.equal(connection.offer({}, SAME_BOARD), null);
  transport.switched();
  assert.ok(connection.offer({}, SAME_BOARD));
  assert.equal(lost.mock.callCount(), 1);
});

test("no request waits for an engine that is starting, and only the newest is answered", (t) => {
  const { connection, transport, replies } = over(t, "starting");
  const first = connection.offer({}, SAME_BOARD);
  const second = connection.offer({}, SAME_BOARD);
  assert.equal(connection.isLate, true);
  for (const id of [first.id, second.id, null]) transport.receive({ id });
  assert.deepEqual(replies, [second.id, second.id]);
});

test("the fragment is asked until the final reply to its own request", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  globalThis.location = { origin: "http://127.0.0.1" };
  globalThis.Worker = class {
    postMessage() {}
    terminate() {}
  };
  const ask = mock.fn();
  const transport = new ServerTransport("", ask, mock.fn(), mock.fn());
  t.mock.timers.tick(2000);
  transport.send({ id: 2 });
  const asksAfter = (reply) => {
    transport.fromFragment(JSON.stringify(reply));
    ask.mock.resetCalls();
    t.mock.timers.tick(400);
    return ask.mock.callCount();
  };
  const replies = [
    { id: 1, final: true },
    { id: 2, final: false },
    { id: 2, final: true },
  ];
  assert.deepEqual(replies.map(asksAfter), [1, 1, 0]);
});
