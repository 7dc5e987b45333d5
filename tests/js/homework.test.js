// A board as its changes, how answers join, and SCORM's 4,096 characters.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { joined, tally } from "../../svmviz/web/homework/answers.js";
import { changesOf, withChanges } from "../../svmviz/web/homework/changes.js";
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

test("a right answer outlasts a wrong one, and a solution stays seen", () => {
  const kept = { a: { done: true, typed: { x: "1" } }, b: { saw_solution: true }, c: {} };
  const newer = { a: { typed: { x: "2" } }, b: { done: true }, c: { done: true } };
  assert.deepEqual(asStored(joined(kept, newer)), { ...kept, c: { done: true } });
});

test("marks add up without the noise of rounding", () => {
  const items = [0.1, 0.2, 1].map((marks, key) => ({ key, marks }));
  const answers = [{ done: true }, { done: true }, {}];
  assert.deepEqual(tally({ items }, answers), { done: 2, marks: 0.3, outOf: 1.3 });
});

test("the largest sheet keeps what is done in SCORM's room, and gives up unsolved boards first", () => {
  const board = { points: points.slice(0, 20).map((at) => ({ at, label: 1 })) };
  const entries = Array.from({ length: 40 }, (_, k) => [
    String(k).padEnd(60, "-"),
    k ? { saw_solution: true, board } : { done: true, typed: { "w₁": "1/2" }, board },
  ]);
  const answers = Object.fromEntries(entries);
  const { text, isWhole } = packed(answers);
  assert.ok(text.length <= ROOM && /^[ -~]*$/.test(text) && !isWhole);
  const back = Object.values(unpacked(text));
  assert.deepEqual(back[0], entries[0][1]);
  assert.equal(back.filter((answer) => answer.saw_solution).length, 39);
});

test("the frozen suspend data holds the frozen hand-in's answers", () => {
  const { answers } = JSON.parse(frozen("hand-in-v1.json"));
  assert.deepEqual(unpacked(frozen("suspend-data-v1.txt")), answers);
  assert.equal(packed(answers).isWhole, true);
  assert.deepEqual([unpacked(""), unpacked("null"), unpacked("{")], [{}, {}, {}]);
});
