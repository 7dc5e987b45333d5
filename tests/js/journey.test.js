// Which point becomes which, and the scenes on the way from one scene to another.
import assert from "node:assert/strict";
import { test } from "node:test";
import { journey } from "../../svmviz/web/state/journey.js";
import { matchPoints } from "../../svmviz/web/state/matching.js";
import { openingOf, row } from "./fakes.js";

/** Points on the first axis. "+2 -3" has one of each class, at 2 and at 3. */
function line(text, window = [-5, 5, -5, 5]) {
  const words = text.split(" ").filter(Boolean);
  const points = words.map((word) => [Number(word.slice(1)), 0]);
  return { ...row(0), window, points, labels: words.map((word) => (word[0] === "+" ? 1 : -1)) };
}

for (const [name, before, after, sources] of [
  ["the others stay when one goes", "+0 +1 -2 -3", "+0 -2 -3", [0, 2, 3]],
  ["the others stay when one comes", "+0 -2", "+1 +0 -2", [null, 0, 1]],
  ["points that are only renumbered stay", "+0 +1 -2", "+1 +0 -2", [1, 0, 2]],
  ["a point that changes class stays", "+0 -1 +2", "-0 +1 +2", [0, 1, 2]],
  ["a twin of the other class is the new one", "+0", "-0 +0", [null, 0]],
  ["twins are matched one to one", "+0 +0", "+0 +0 +0", [0, 1, null]],
  ["no point glides across classes", "+0 +1", "-0.1 +4", [null, 1]],
  ["the nearest of a class glides", "+0 +4 -2", "-1 +3", [2, 1]],
  ["a scaled set keeps its numbers", "+1 +2 +4 -3", "+2 +4 +8 -6", [0, 1, 2, 3]],
  ["two moved points keep their numbers", "+0 +4 -1 -2 -3", "+3.5 +0.5 -1 -2 -3", [0, 1, 2, 3, 4]],
  ["an empty board has only new points", "", "+0", [null]],
]) {
  test(name, () => assert.deepEqual(matchPoints(line(before), line(after)), sources));
}

test("nearness is on the screen, whatever the units", () => {
  assert.deepEqual(matchPoints(line("+10 +90", [0, 100, -5, 5]), line("+4")), [1]);
});

const scene = (changes) => ({ ...openingOf("box"), kernel: { kind: "linear" }, ...changes });
const slider = (changes) => ({
  kind: "slider",
  path: "params.lam",
  span: [0.01, 100],
  power: 1,
  ...changes,
});

function valuesOnTheWay(start, end, spec) {
  const [from, to] = [start, end].map((lam) => scene({ params: { lam } }));
  const sceneAt = journey(from, to, [slider(spec)]);
  return [0, 0.25, 0.5, 1].map((share) => sceneAt(share).params.lam);
}

test("a slider goes along its own scale, and leaves ∞ by the end of its track", () => {
  assert.deepEqual(valuesOnTheWay(1, 16), [1, 2, 4, 16]);
  assert.deepEqual(valuesOnTheWay(0, -1.2, { step: 0.1 }), [0, -0.3, -0.6, -1.2]);
  assert.deepEqual(valuesOnTheWay(1, 30, { whole: true }), [1, 2, 5, 30]);
  assert.deepEqual(valuesOnTheWay(null, 0.01), [null, 10, 1, 0.01]);
  assert.deepEqual(valuesOnTheWay(0.01, null), [0.01, 0.1, 1, null]);
});

test("a slider that shows a square passes through short squares", () => {
  assert.equal(valuesOnTheWay(1, 2, { power: 2 })[1], Math.sqrt(1.41));
});

test("points, handles and the window move together, and end on the very scene", () => {
  const from = scene({ data: line("+0 -1.23456"), handles: { probe: [0, 0] } });
  const to = scene({ data: line("-1.23456 +3 +12", [-5, 15, -5, 5]), handles: { probe: [2, -2] } });
  const sceneAt = journey(from, to, []);
  const { data, handles } = sceneAt(0.5);
  assert.deepEqual(data, line("-1.23456 +1.5 +12", [-5, 10, -5, 5]));
  assert.deepEqual(handles.probe, [1, -1]);
  assert.equal(sceneAt(1), to);
});

test("a point that passes an axis has no coordinate too small for a scene", () => {
  const sceneAt = journey(scene({ data: line("+-0.1") }), scene({ data: line("+0.2") }), []);
  assert.deepEqual(sceneAt(1 / 3 + 1e-13).data.points, [[0, 0]]);
});

test("there is no way between choices, kernels or units", () => {
  const controls = [slider({ path: "kernel.sigma" }), { kind: "choice", path: "params.lam" }];
  const from = scene({ data: line("+0") });
  for (const changes of [
    { params: { lam: 2 } },
    { kernel: { kind: "gaussian", sigma: 2 } },
    { data: { ...line("+3"), axes: ["mass", "length"] } },
  ])
    assert.equal(journey(from, { ...from, ...changes }, controls), null);
});
