// What a task's board holds still.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nearestAllowed, whyHeld } from "../../svmviz/web/state/movable.js";

const START = [0, 1, 2].map((x) => [x, 0]);
const rule = (limits) => ({ only: null, at_most: null, handles: true, ...limits });
const free = (limits, now = START) =>
  [...now.keys()].filter((index) => !whyHeld(index, rule(limits), START, now));

test("only the named points move, and the message names them", () => {
  assert.deepEqual(free({ only: [1, 3] }), [0, 2]);
  assert.match(whyHeld(1, rule({ only: [1, 3] }), START, START), /only #1 and #3 can move/);
});

test("once as many points have moved as may, they alone go on moving", () => {
  assert.deepEqual(free({ at_most: 1 }), [0, 1, 2]);
  assert.deepEqual(free({ at_most: 1 }, START.with(1, [5, 5])), [1]);
  assert.deepEqual(free({ at_most: 2 }, START.with(1, [5, 5])), [0, 1, 2]);
});

test("adding or erasing a point is no move, and a new point can be put right", () => {
  assert.deepEqual(free({ at_most: 0 }, [...START, [5, 5]]), [3]);
  assert.deepEqual(free({ at_most: 1 }, [...START, [5, 5]]), [0, 1, 2, 3]);
  assert.deepEqual(free({ at_most: 0 }, START.slice(1)), []);
});

test("handles are held apart from points", () => {
  assert.equal(whyHeld("edge", rule({ at_most: 0 }), START, START), "");
  assert.match(whyHeld("edge", rule({ handles: false }), START, START), /handles do not move/);
});

test("a setting stops at its ceiling, and one that is held stays", () => {
  const limits = { ceilings: { N: 5000 }, held: ["f1x1"] };
  const reached = (name, wanted) => nearestAllowed(`params.${name}`, wanted, 3, limits).value;
  assert.deepEqual([reached("N", 4000), reached("N", 9000)], [4000, 5000]);
  assert.deepEqual([reached("f1x1", 4), reached("f2x1", 4)], [3, 4]);
});
