// A board as its changes, how answers join and follow the course, and SCORM's 4,096 characters.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { joined, revised, tally } from "../../svmviz/web/homework/answers.js";
import { changesOf, withChanges } from "../../svmviz/web/homework/changes.js";
import { areFor, filed } from "../../svmviz/web/homework/course-changes.js";
import { packed, ROOM, unpacked } from "../../svmviz/web/homework/suspend-data.js";
import * as edits from "../../svmviz/web/state/edits.js";

const frozen = (name) => readFileSync(new URL(`../formats/${name}`, import.meta.url), "utf8");
const asStored = (value) => JSON.parse(JSON.stringify(value));
const points = Array.from({ length: 200 }, (_, k) => [k % 50, k % 7]);
const START = {
  data: { points, labels: points.map((_, k) => (k < 100 ? 1 : -1)), classes: ["a", "b"] },
  kernel: { kind: "linear" },
  params: { lam: 1, test: false },
  handles: { a: [0, 0], b: [1, 1] },
};
const essence = ({ data: { points, labels }, ...rest }) => ({ points, labels, ...rest });

test("any edit comes back from its changes, which are short", () => {
  const all = [
    edits.move(0, [0.5, 0.25]),
    edits.move(150, points[3]),
    edits.remove(77),
    edits.add([9, 9], -1),
    edits.flip(198),
    edits.moveHandle("b", [2, 3]),
    (scene) => ({ ...scene, kernel: { kind: "gaussian", sigma: 2 } }),
    (scene) => ({ ...scene, params: { lam: null, test: false } }),
  ];
  let scene = START;
  for (const edit of all) {
    scene = edit(scene);
    const changes = asStored(changesOf(START, scene));
    assert.deepEqual(essence(withChanges(START, changes)), essence(scene));
    assert.ok(JSON.stringify(changes).length < 400);
  }
  assert.deepEqual(asStored(changesOf(START, { ...START })), {});
});

const typed = (x, time, more = {}) => ({ typed: { x }, time, ...more });
const item = (key, ...problems) => ({ key, marks: 1, problems });

test("joining loses no answer, in any order and however often", () => {
  const all = [
    {},
    { board: {}, time: 9 },
    typed("1", 1),
    typed("2", 2),
    typed("3", 0, { done: true }),
  ];
  for (const one of all)
    for (const other of all) {
      const both = asStored(joined({ a: [one] }, { a: [other] }));
      const given = new Set([one, other].filter((answer) => answer.typed));
      assert.deepEqual(new Set(both.a), given);
      assert.deepEqual(asStored(joined({ a: [other] }, { a: [one] })), both);
      assert.deepEqual(asStored(joined(both, { a: [one] })), both);
    }
  assert.deepEqual(joined({ constructor: all }, {}).constructor, [all[4], all[3], all[2]]);
});

test("two copies of an answer are one, which stays checked", () => {
  const kept = { done: true, board: { settings: { lam: 2, test: true }, points: undefined } };
  const fromFile = { board: { settings: { test: true, lam: 2 } } };
  assert.deepEqual(joined({ a: [fromFile, { done: true }] }, { a: [kept] }), { a: [kept] });
});

test("a right answer counts only if it came before the solution was seen", () => {
  const marksWith = (time) => {
    const seen = { a: [{ saw_solution: true, time: 5 }] };
    return tally({ items: [item("a")] }, joined(seen, { a: [typed("1", time, { done: true })] }));
  };
  assert.deepEqual([marksWith(4).marks, marksWith(6).marks], [1, 0]);
});

test("an edit replaces its own answer, and neither another tab's nor a right one", () => {
  const [start, first, second] = [typed("1", 1), typed("12", 2), typed("13", 3)];
  const afterFirst = revised({ a: [start] }, "a", start, first);
  assert.deepEqual(afterFirst, { a: [first] });
  assert.deepEqual(revised(afterFirst, "a", start, second), { a: [second, first] });
  const checked = { ...start, done: true };
  assert.deepEqual(revised({ a: [checked] }, "a", start, second), { a: [checked, second] });
  assert.deepEqual(revised({ a: [start] }, "a", start, {}), {});
});

test("marks add up without the noise of rounding", () => {
  const items = [0.1, 0.2, 1].map((marks, key) => ({ ...item(key), marks }));
  const answers = [[{ done: true }], [{ done: true }], [{}]];
  assert.deepEqual(tally({ items }, answers), { done: 2, marks: 0.3, outOf: 1.3 });
});

test("answers follow a new name, and a changed exercise is done only on a platform", () => {
  const answers = { old: [typed("1", 1, { done: true, problem: "p" })] };
  const marksOn = (sheet, isPlatform) => tally(sheet, filed(sheet, answers), isPlatform).marks;
  assert.deepEqual(filed({ items: [item("old", "q"), item("new", "p")] }, answers), {
    new: answers.old,
  });
  assert.equal(marksOn({ items: [item("new", "q", "p")] }), 1);
  const changed = { items: [item("old", "q")] };
  assert.deepEqual([marksOn(changed), marksOn(changed, true)], [0, 1]);
  assert.deepEqual(filed({ items: [item("other", "q")] }, answers), answers);

  const [renamed, unlike] = [
    { name: "b", items: [item("old", "p")] },
    { name: "c", items: [] },
  ];
  assert.equal(areFor(renamed, [renamed, unlike], "a", answers), true);
  assert.equal(areFor(unlike, [renamed, unlike], "a", answers), false);
  assert.equal(areFor(renamed, [renamed, unlike], "c", answers), false);
});

test("the largest sheet keeps what is done in SCORM's room, and gives up unsolved boards first", () => {
  const board = { points: points.slice(0, 3).map((at) => ({ at, label: 1 })) };
  const stamp = { problem: "12345678", time: 1798880000 };
  const keys = Array.from({ length: 80 }, (_, k) => String(k).padEnd(40, "-"));
  const seen = { saw_solution: true, board, ...stamp };
  const right = { done: true, typed: { "w₁": "1/2" }, board, ...stamp };
  const answers = Object.fromEntries(
    keys.map((key, k) => [key, [k ? seen : right, typed("1", 1)]]),
  );
  const { text, isWhole } = packed({ items: keys.slice(0, 40).map((key) => item(key)) }, answers);
  assert.ok(text.length <= ROOM && /^[ -~]*$/.test(text) && !isWhole);
  const back = Object.values(unpacked(text));
  assert.deepEqual(back[0], [right]);
  assert.equal(back.filter(([answer]) => answer.saw_solution).length, 39);
});

test("the frozen suspend data holds the frozen hand-in's answers", () => {
  const old = Object.entries(JSON.parse(frozen("hand-in-v1.json")).answers);
  const inLists = Object.fromEntries(old.map(([key, answer]) => [key, [answer]]));
  assert.deepEqual(unpacked(frozen("suspend-data-v1.txt")), inLists);
  const { answers } = JSON.parse(frozen("hand-in-v2.json"));
  assert.deepEqual(unpacked(frozen("suspend-data-v2.txt")), answers);
  assert.equal(packed({ items: [] }, answers).isWhole, true);
  assert.deepEqual([unpacked(""), unpacked("null"), unpacked("{")], [{}, {}, {}]);
});
