// Up to five classes: the edits, and keeping such sets from the lessons that take two.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as edits from "../../svmviz/web/state/edits.js";
import { EXAMPLE_SIZE, FakeStorage, frozen, row, Tab } from "./fakes.js";

const dataAfter = (data, ...steps) => steps.reduce((scene, edit) => edit(scene), { data }).data;
const PETS = { ...row(2), classes: ["cats", "class 3"] };

test("a new class gets a name of its own, and the signs give way to numbers", () => {
  const third = edits.add([0, 1], 3);
  assert.deepEqual(dataAfter(row(2), third).classes, ["class 1", "class 2", "class 3"]);
  assert.deepEqual(dataAfter(PETS, third).classes, ["cats", "class 3", "class 4"]);
});

test("Flip goes through every class and back", () => {
  let data = dataAfter(row(2), edits.add([0, 1], 5));
  const seen = Array.from({ length: 5 }, () => {
    data = dataAfter(data, edits.flip(2));
    return data.labels[2];
  });
  assert.deepEqual(seen, [1, -1, 3, 4, 5]);
});

test("the last class goes with its last point, and an earlier one keeps its name", () => {
  const four = dataAfter(PETS, edits.add([0, 1], 3), edits.add([0, 2], 4));
  assert.deepEqual(dataAfter(four, edits.remove(2)).classes, four.classes);
  assert.deepEqual(dataAfter(four, edits.remove(3)).classes, four.classes.slice(0, 3));
  assert.deepEqual(dataAfter(four, edits.remove(2), edits.relabel(2, 1)).classes, PETS.classes);
});

test("a set that gains a third class also stays as it was, and only that is carried", () => {
  const tab = new Tab().open("box").draw(3).open("more-classes");
  tab.choose(tab.sets[0].data).store.edit(edits.add([9, 9], 3));
  assert.deepEqual(tab.click().sizes, [5, 3]);
  assert.deepEqual([tab.open("hulls").shown, tab.warning], [3, ""]);
  assert.deepEqual(tab.click().sizes, [4, 5]);
  assert.equal(tab.open("more-classes").reloaded().shown, 5);
});

test("an imported table of three classes is kept, and is not carried", () => {
  const tab = new Tab().open("more-classes");
  const table = dataAfter(row(4), edits.add([0, 1], 3));
  tab.store.importPoints(table, table);
  assert.deepEqual([tab.open("box").shown, tab.sizes], [EXAMPLE_SIZE, [5]]);
});

test("a label with no class makes a stored set damaged", () => {
  const data = { ...row(2), labels: [1, 3] };
  const tab = new Tab(new FakeStorage({ "svmviz.set.a": { version: 1, time: 1, data } }));
  assert.deepEqual([tab.open("box").sizes, tab.storage.sets.unreadableCount], [[], 1]);
});

test("the frozen set and tab of five classes open whole, after a lesson that takes two", () => {
  const [sets, records] = [frozen("sets-v1-five-classes"), frozen("tab-v2-five-classes")];
  const tab = new Tab(new FakeStorage(sets), new FakeStorage(records)).open("box").click();
  assert.deepEqual(
    tab.open("more-classes").store.scene,
    records["svmviz.lesson.more-classes"].scene,
  );
  assert.deepEqual(tab.sets[1].data, sets["svmviz.set.g7h8"].data);
});
