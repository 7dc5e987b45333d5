// Sets across visits and tabs, storage that fails, and the records of earlier versions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SceneStorage } from "../../svmviz/web/state/storage.js";
import { BARRED, EXAMPLE_SIZE, FakeStorage, frozen, openingOf, row, Tab } from "./fakes.js";

const dataOf = (tab) => tab.sets.map(({ data }) => data);

test("a new visit opens on the example, and has the sets", () => {
  const first = new Tab().open("box").draw(3);
  const second = new Tab(first.browser).open("box");
  assert.deepEqual([second.shown, dataOf(second)], [EXAMPLE_SIZE, [first.store.scene.data]]);
  assert.equal(first.browser.length, 1);
});

test("two tabs that draw in turn keep a set each", () => {
  const one = new Tab().open("box");
  const other = new Tab(one.browser).open("box");
  for (let k = 0; k < 3; k++) {
    one.click(1, 1);
    other.click(2, 2);
  }
  assert.deepEqual(one.sizes.toSorted(), [EXAMPLE_SIZE + 3, EXAMPLE_SIZE + 6]);
});

test("two tabs that edit one set keep both results", () => {
  const one = new Tab().open("box").draw(3);
  const other = new Tab(one.browser).open("box");
  other.choose(other.sets[0].data).click(1, 2);
  assert.deepEqual(one.click(2).sizes.toSorted(), [4, 5]);
});

test("undo after a visit elsewhere spares what another tab has stored", () => {
  const one = new Tab().open("box").draw(3);
  new Tab(one.browser).open("box").draw(7, 2);
  one.open("dual").open("box").store.undo();
  assert.deepEqual(one.sizes.toSorted(), [2, 7]);
});

test("a full storage says so, keeps the older record, and catches up when it has room", () => {
  const tab = new Tab().open("box").draw(30, 2).draw(3);
  tab.browser.quota = tab.browser.used;
  assert.match(tab.click(2).storage.problem, /storage is full/);
  assert.deepEqual([tab.shown, tab.sizes, new Tab(tab.browser).sizes], [5, [5, 30], [3, 30]]);
  tab.storage.sets.forget(tab.sets[1].id);
  assert.deepEqual([tab.storage.problem, new Tab(tab.browser).sizes], ["", [5]]);
});

test("undo on a full storage goes back to the record that was spared", () => {
  const tab = new Tab().open("box").draw(3);
  tab.browser.quota = tab.browser.used;
  tab.click().store.undo();
  assert.deepEqual([tab.storage.problem, new Tab(tab.browser).sizes], ["", [3]]);
});

test("a set that does not fit holds up no other", () => {
  const tab = new Tab().open("box");
  tab.browser.quota = 2000;
  tab.store.importPoints(row(900), row(900));
  assert.deepEqual([tab.draw(9).sizes, new Tab(tab.browser).sizes], [[9, 900], [9]]);
});

test("where localStorage is barred, the sets last as long as the tab", () => {
  const tab = new Tab(BARRED).open("dual").draw(3).draw(4, 2).reloaded();
  assert.deepEqual([tab.shown, tab.sizes, tab.warning], [4, [4, 3], ""]);
  assert.match(tab.storage.problem, /does not let the site store/);
});

test("where all storage is barred, the sets still reach other lessons", () => {
  const tab = new Tab(BARRED, BARRED).open("dual").draw(3).open("box");
  assert.deepEqual([tab.sizes, tab.warning], [[3], ""]);
  tab.storage.forgetAll();
  assert.deepEqual(tab.sizes, []);
});

test("carried points that could not be updated do not replace a newer scene", () => {
  const tab = new Tab().open("box").draw(3);
  const setItem = tab.session.setItem.bind(tab.session);
  tab.session.setItem = (key, value) => {
    if (key === "svmviz.points") throw new DOMException("Full.", "QuotaExceededError");
    setItem(key, value);
  };
  assert.match(tab.click().storage.problem, /will not store the scene/);
  assert.equal(tab.reloaded().shown, 4);
});

test("forgetting leaves no points, spares other records, and is not undone by another tab", () => {
  const browser = new FakeStorage(frozen("browser-v1"));
  const tab = new Tab(browser).open("dual").draw(3).open("box").draw(4, 2);
  const other = new Tab(browser).open("box");
  tab.storage.forgetAll();
  other.choose(row(8, "example"));
  assert.equal(tab.session.length, 0);
  assert.deepEqual(browser.items, new FakeStorage(frozen("browser-v1")).items);
});

test("damaged and newer sets are counted and left alone", () => {
  const browser = new FakeStorage({
    "svmviz.set.newer": { version: 2, time: 1, data: row(2) },
    "svmviz.set.uneven": { version: 1, time: 1, data: { ...row(2), labels: [1] } },
    "svmviz.set.empty": null,
  });
  browser.setItem("svmviz.set.cut", '{"version":1,');
  const tab = new Tab(browser).open("box").draw(3);
  assert.deepEqual([tab.sizes, tab.storage.sets.unreadableCount, browser.length], [[3], 4, 5]);
});

for (const [key, record, cause] of [
  ["svmviz.points", { version: 3 }, /newer version/],
  ["svmviz.points", { version: 2, carried: { data: 3 }, unstored: [] }, /damaged/],
  ["svmviz.lesson.box", { version: 1, scene: { data: { points: [] } } }, /damaged/],
])
  test(`${key} holding ${JSON.stringify(record)} costs no stored set`, () => {
    const { browser } = new Tab().open("box").draw(3);
    const tab = new Tab(browser, new FakeStorage({ [key]: record })).open("box");
    assert.match(tab.warning, cause);
    assert.deepEqual(tab.click().sizes, [EXAMPLE_SIZE + 1, 3]);
  });

test("a tab of version 1 opens whole, and its sets outlive it", () => {
  const records = frozen("tab-v1");
  const tab = new Tab(new FakeStorage(), new FakeStorage(records)).open("box").reloaded();
  const { carried, mine } = records["svmviz.points"];
  assert.deepEqual(tab.store.scene, records["svmviz.lesson.box"].scene);
  assert.deepEqual(tab.open("hulls").store.scene.data, carried.data);
  assert.deepEqual(dataOf(new Tab(tab.browser)), mine);
  tab.storage.sets.forget(tab.sets[0].id);
  assert.deepEqual(tab.reloaded().sizes, []);
});

for (const [where, browser] of [
  ["works", new FakeStorage()],
  ["is barred", BARRED],
])
  test(`version 1's order and its unlisted drawings are kept where localStorage ${where}`, () => {
    const session = new FakeStorage({
      "svmviz.points": { version: 1, carried: null, mine: [row(5), row(2), row(9)] },
      "svmviz.lesson.dual": { version: 1, scene: { data: row(4) } },
      "svmviz.lesson.hulls": { version: 1, scene: { data: row(5) } },
      "svmviz.lesson.slack": "damaged",
    });
    assert.deepEqual(new Tab(browser, session).open("box").reloaded().sizes, [5, 2, 9, 4]);
  });

test("the frozen sets and the frozen tab of version 2 open whole", () => {
  const [sets, records] = [frozen("sets-v1"), frozen("tab-v2")];
  const tab = new Tab(new FakeStorage(sets), new FakeStorage(records)).open("box");
  assert.deepEqual(tab.store.scene, records["svmviz.lesson.box"].scene);
  assert.deepEqual(dataOf(new Tab(tab.browser)), [
    records["svmviz.points"].unstored[0].data,
    sets["svmviz.set.c3d4"].data,
    sets["svmviz.set.a1b2"].data,
  ]);
});

test("a scene from before the first lesson had a new point opens without one", () => {
  const newPointAfter = (records) => {
    const session = new FakeStorage(records);
    const storage = new SceneStorage({ tab: () => session, browser: () => new FakeStorage() });
    const opening = { ...openingOf("start"), params: { new_point: true } };
    return storage.open({ opening, follows: false, class_limit: 2 }).state.scene.params.new_point;
  };
  const storedWith = (params) => ({
    "svmviz.lesson.start": { version: 1, scene: { ...openingOf("start"), params } },
  });
  assert.equal(newPointAfter(storedWith({})), false);
  assert.equal(newPointAfter(storedWith({ new_point: true })), true);
  assert.equal(newPointAfter({}), true);
});
