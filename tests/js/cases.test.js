// The rules that the engine has too. tests/test_shared_cases.py runs the same files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { pointsFragment } from "../../svmviz/web/files/points-link.js";
import { changesOf, withChanges } from "../../svmviz/web/homework/changes.js";
import { areFor, filed } from "../../svmviz/web/homework/course-changes.js";
import { parse } from "../../svmviz/web/numbers.js";
import * as edits from "../../svmviz/web/state/edits.js";
import { presentScene } from "../../svmviz/web/state/migrations.js";
import { nearestAllowed, whyHeld } from "../../svmviz/web/state/movable.js";
import { getAt } from "../../svmviz/web/state/paths.js";
import { cases, row } from "./fakes.js";

/** `check` gets a case, and the whole file. */
function eachCase(name, check) {
  const file = cases(name);
  for (const one of file.cases)
    test(`${name}: ${JSON.stringify(one).slice(0, 90)}`, () => check(one, file));
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

eachCase("class-names", ({ names, label, after }) => {
  const scene = edits.add([0, 0], label)({ data: { ...row(0), classes: names } });
  assert.deepEqual(scene.data.classes, after);
});

eachCase("board-changes", ({ changes, differs }, { start }) => {
  const scene = { ...start, ...differs };
  assert.deepEqual(withChanges(start, changes), scene);
  assert.deepEqual(JSON.parse(JSON.stringify(changesOf(start, scene))), changes);
});

eachCase("typed-numbers", ({ typed, value }) => {
  assert.equal(parse(typed), value ?? Number.NaN);
});

eachCase("renaming", (one, { sheet, other_sheet }) => {
  const answers = mapValues(one.answers, (problems) =>
    problems.map((problem) => ({ problem, typed: { b: "1" } })),
  );
  const sheets = [sheet, { name: other_sheet }];
  assert.deepEqual(
    mapValues(filed(sheet, answers), (list) => list.length),
    one.filed,
  );
  assert.equal(areFor(sheet, sheets, one.given_on, answers), one.is_for);
});

eachCase("what-may-move", ({ limits, moves, allowed }, { start }) => {
  const movable = { only: null, at_most: null, handles: true, ceilings: {}, held: [], ...limits };
  let scene = start;
  for (const [point, to] of moves.slice(0, -1)) scene = edits.move(point, to)(scene);
  const [target, to] = moves.at(-1);
  const reason = String(target).startsWith("params.")
    ? nearestAllowed(target, to, getAt(scene, target), movable).reason
    : whyHeld(target, movable, start.data.points, scene.data.points);
  assert.equal(reason === "", allowed);
});

eachCase("older-scenes", ({ lesson, stored, opened }) => {
  assert.deepEqual(presentScene({ params: stored }, lesson).params, opened);
});

function unpacked(fragment) {
  const [, version, code] = /^#points=(\d+)\.([\w-]+)$/.exec(fragment);
  return [version, JSON.parse(inflateSync(Buffer.from(code, "base64url")))];
}

eachCase("links", async ({ lesson, data, fragment }) => {
  const made = await pointsFragment(lesson, { version: 1, data });
  assert.deepEqual(unpacked(made), unpacked(fragment));
});
