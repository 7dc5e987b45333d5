// Undo, redo, and the replay of edits made while an action is on its way.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as edits from "../../svmviz/web/state/edits.js";
import { Store, stateOf } from "../../svmviz/web/state/store.js";
import { openingOf, row } from "./fakes.js";

const sceneWith = (data, handles = {}) => ({ ...openingOf("box"), data, handles });
const storeOn = (scene = sceneWith(row(2, "lesson"))) => new Store(stateOf(scene), true, () => {});
const size = (store) => store.scene.data.points.length;
const click = (store, x = 9) => store.edit(edits.add([x, 9], 1));

test("undo and redo walk the history, and an edit ends the redo", () => {
  const store = storeOn();
  click(store);
  click(store);
  store.undo();
  assert.equal(size(store), 3);
  store.redo();
  assert.equal(size(store), 4);
  for (let k = 0; k < 5; k++) store.undo();
  assert.equal(size(store), 2);
  store.edit(edits.remove(0));
  store.redo();
  assert.equal(size(store), 1);
});

test("a whole drag is one step", () => {
  const store = storeOn();
  for (const gesture of [{}, {}])
    for (let k = 0; k < 3; k++)
      store.edit(edits.move(0, [store.scene.data.points[0][0] + 1, 0]), gesture);
  store.undo();
  assert.deepEqual(store.scene.data.points[0], [3, 0]);
});

test("an edit that changes nothing is no step", () => {
  const store = storeOn();
  store.edit((scene) => scene);
  assert.equal(store.history.past.length, 0);
});

test("a click during an action shows at once, and lands once on its result", () => {
  const store = storeOn();
  store.act("example");
  click(store);
  assert.equal(size(store), 3);
  store.resolve(sceneWith(row(40, "example")));
  assert.equal(size(store), 41);
  assert.deepEqual(
    store.state.ownSets.map(({ data }) => data.points.length),
    [41],
  );
  store.undo();
  assert.equal(size(store), 40);
  store.undo();
  assert.equal(size(store), 2);
});

test("a refused action drops its own set-up and keeps the later clicks", () => {
  const store = storeOn();
  store.act("example", (scene) => ({ ...scene, params: { lam: 5 } }));
  click(store);
  store.resolve(null);
  assert.deepEqual([size(store), store.scene.params.lam, store.pending], [3, 1, null]);
});

test("undo during an action takes back the later click, and then the action", () => {
  const store = storeOn();
  store.act("example");
  click(store);
  store.undo();
  assert.deepEqual([size(store), store.pending.step.action], [2, "example"]);
  store.undo();
  store.resolve(sceneWith(row(40, "example")));
  assert.equal(size(store), 2);
});

test("of a held slider's waiting actions, only the newest is sent", () => {
  const [store, gesture] = [storeOn(), {}];
  for (const lam of [2, 3, 4])
    store.act("example", (scene) => ({ ...scene, params: { lam } }), gesture);
  store.resolve(store.pending.scene);
  assert.equal(store.pending.scene.params.lam, 4);
  store.resolve(store.pending.scene);
  store.undo();
  assert.deepEqual([store.scene.params.lam, store.pending], [1, null]);
});

test("handles follow other points into their window, unless a whole scene places them", () => {
  const opening = sceneWith(row(2, "lesson"), { edge: [0, 0] });
  const far = { ...opening, data: { ...row(3), window: [100, 200, 0, 50] } };
  const [chosen, received] = [storeOn(opening), storeOn(opening)];
  chosen.edit(() => far);
  received.show(far);
  assert.deepEqual(chosen.scene.handles.edge, [150, 25]);
  assert.deepEqual(received.scene.handles.edge, [0, 0]);
});
