// A solution that is played on the board. It lifts a row of points from the height 0 to 2.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { visit } from "./fake-lesson.js";
import { newTab } from "./fake-window.js";

const TICK_MS = 20;
const FRAME = { board: [], panels: [], large: "map", progress: null };

beforeEach(() => newTab());

const heightIn = (scene) => scene.data.points[0][1];

/** A step whose "Show me" has just been pressed. `pass` lets time go by. */
function playing(context, transport = "fragment") {
  let now = 0;
  const callbacks = [];
  context.mock.timers.enable({ apis: ["setTimeout"] });
  context.mock.method(performance, "now", () => now);
  context.mock.method(globalThis, "requestAnimationFrame", (callback) => callbacks.push(callback));
  const app = visit(context, "?step=shortest", { transport });
  const answer = () => app.reply({ frame: { ...FRAME } });
  while (!app.sync.settled) answer();
  app.task.showSolution();
  const heights = new Set();

  function pass(milliseconds, { tripMs = TICK_MS } = {}) {
    for (const end = now + milliseconds; now < end; ) {
      now += TICK_MS;
      context.mock.timers.tick(TICK_MS);
      if (now % tripMs === 0 && app.sync.connection.isAwaiting) answer();
      for (const callback of callbacks.splice(0)) callback();
      heights.add(heightIn(app.scenes.shown));
    }
  }

  return Object.assign(app, { pass, heights });
}

for (const [engine, tripMs, leastPictures] of [
  ["quick", TICK_MS, 50],
  ["slow", 900, 5],
]) {
  test(`with a ${engine} engine, each scene is shown with its own frame, up to the solution`, (t) => {
    const { scenes, sync, task, pass, heights, lastRequest } = playing(t);
    pass(tripMs, { tripMs });
    for (let waited = 0; !sync.settled; waited += TICK_MS) {
      assert.ok(waited < 9000);
      assert.equal(scenes.shown, sync.frameScene);
      pass(TICK_MS, { tripMs });
    }
    assert.ok(heights.size >= leastPictures, `${heights.size} pictures`);
    assert.deepEqual([...heights], [...heights].toSorted());
    assert.equal(scenes.shown.data, task.step.solution.data);
    assert.deepEqual([lastRequest().scene, lastRequest().draft], [scenes.current, false]);
  });
}

test("half-way, the solution is what is stored, and one undo takes it back", (t) => {
  const { scenes, task, workbook, pass } = playing(t);
  pass(700);
  assert.ok(heightIn(scenes.shown) > 0.5 && heightIn(scenes.shown) < 1.5);
  assert.equal(heightIn(workbook.workAt(task.stop).scene), 2);
  scenes.store.undo();
  pass(100);
  assert.deepEqual([heightIn(scenes.shown), scenes.store.history.past], [0, []]);
});

for (const [name, interrupt, height] of [
  ["a move", ({ editor }) => editor.moveTo(0, [0, 4], {}), 4],
  ["another step", ({ place }) => place.open(place.stops[0]), 0],
  ["Start again", ({ task }) => task.restart(), 0],
]) {
  test(`the play gives way to ${name} at once`, (t) => {
    const app = playing(t);
    app.pass(700);
    interrupt(app);
    assert.equal(heightIn(app.scenes.shown), height);
    app.heights.clear();
    app.pass(400);
    assert.deepEqual([[...app.heights], app.sync.settled], [[height], true]);
  });
}

test("when the engine falls silent, the points glide the rest of the way", (t) => {
  const { scenes, sync, pass } = playing(t);
  pass(300);
  const { transition } = sync;
  pass(1400, { tripMs: Infinity });
  assert.deepEqual([heightIn(scenes.shown), sync.transition], [2, transition + 1]);
});

for (const [name, fields] of [
  ["a refusal", { frame: null, error: "No." }],
  ["an experiment that has yet to run", { frame: { ...FRAME, progress: 0 } }],
  ["a large chart that must wait", { frame: { ...FRAME, panels: [{ name: "map", later: true }] } }],
]) {
  test(`${name} on the way ends the play on the solution`, (t) => {
    const { scenes, sync, pass, reply } = playing(t);
    pass(300);
    reply(fields);
    pass(TICK_MS, { tripMs: Infinity });
    assert.equal(heightIn(scenes.shown), 2);
    pass(100);
    assert.deepEqual([sync.frame, sync.settled], [FRAME, true]);
  });
}

test("while the engine starts, the points glide to the solution without it", (t) => {
  const { scenes, sync } = playing(t, "starting");
  assert.deepEqual([heightIn(scenes.shown), sync.transition], [2, 1]);
});

test("with reduced motion, the solution is there at once", (t) => {
  t.mock.method(globalThis, "matchMedia", () => ({ matches: true }));
  const { scenes, lastRequest } = playing(t);
  assert.deepEqual([heightIn(scenes.shown), lastRequest().draft], [2, false]);
});
