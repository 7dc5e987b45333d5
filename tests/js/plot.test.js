import assert from "node:assert/strict";
import { test } from "node:test";
import { walkAlong } from "../../svmviz/web/plot/along.js";
import { byLayer } from "../../svmviz/web/plot/kinds.js";
import { Obstacles } from "../../svmviz/web/plot/obstacles.js";
import { choosePlace } from "../../svmviz/web/plot/placement.js";
import { markerScale, pathOf, symbol } from "../../svmviz/web/plot/shapes.js";
import { Viewport } from "../../svmviz/web/state/viewport.js";

const viewport = new Viewport([0, 100, 0, 100], 100, 100, {});
const line = { width: 2, fill: 0 };
const corners = (text) => text.split(" ").map((pair) => pair.split(",").map(Number));

test("a kind of mark or a shape that nothing draws is an error", () => {
  const mark = { kind: "spiral", role: "boundary" };
  assert.throws(() => byLayer([mark]), /"spiral"/);
  assert.throws(() => pathOf(mark, line, viewport, []), /"spiral"/);
  assert.throws(() => new Obstacles(viewport).addShape(mark, line, []), /"spiral"/);
  assert.throws(() => symbol("hexagon", 3), /"hexagon"/);
});

test("a line blocks the boxes that it runs through, and no others", () => {
  const obstacles = new Obstacles(viewport);
  obstacles.addShape({ kind: "curves", parts: [corners("0,0 100,100")] }, line, []);
  assert.ok(obstacles.costOf({ at: [50, 50], half: [20, 8] }) > 0);
  assert.ok(obstacles.costOf({ at: [50, 23], half: [20, 8] }) > 0);
  assert.equal(obstacles.costOf({ at: [50, 21], half: [20, 8] }), 0);
});

test("a label stays in a clear place, and leaves a blocked one only for a much better one", () => {
  const options = [0, 1, 2].map((turn) => ({ turn, gap: 5 }));
  const chosen = (previous, costs) =>
    choosePlace(options, options[previous], ({ turn }) => costs[turn]).turn;
  assert.equal(chosen(undefined, [4, 0, 0]), 1);
  assert.equal(chosen(2, [0, 0, 0]), 2);
  assert.equal(chosen(2, [4, 0, 1]), 1);
  assert.equal(chosen(2, [4, 4, 8]), 2);
  assert.equal(chosen(2, [8, 4, 12]), 1);
});

test("a walk along a curve turns its corners, and goes round a closed one", () => {
  const closed = corners("0,0 100,0 100,100 0,100 0,0");
  assert.deepEqual(walkAlong([closed], [50, 0], 100), [100, 50]);
  assert.deepEqual(walkAlong([closed], [50, 0], -100), [0, 50]);
  assert.deepEqual(walkAlong([closed.slice(0, 3)], [50, 0], -100), [0, 0]);
  assert.deepEqual(walkAlong([closed], [50, 50], 100), [50, 50]);
});

test("points have their full size up to 300 of them", () => {
  assert.equal(markerScale(300), 1);
  assert.ok(markerScale(301) < 1);
});

test("a logarithmic axis with fewer than two powers of ten is marked at 1, 2 and 5", () => {
  const ticksUpTo = (right) => new Viewport([2, right, 0, 1], 600, 100, { logX: true }).x.ticks(40);
  assert.deepEqual(ticksUpTo(11), [2, 5, 10]);
  assert.deepEqual(ticksUpTo(201), [10, 100]);
});
