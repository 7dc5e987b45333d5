// Where a sheet's answers are kept: the browser's storage, and a platform that loses commits.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, mock, test } from "node:test";
import { tally } from "../../svmviz/web/homework/answers.js";
import { restore } from "../../svmviz/web/homework/hand-in.js";
import { PlatformKeeper } from "../../svmviz/web/homework/platform.js";
import { StoredWork } from "../../svmviz/web/homework/stored-work.js";
import { unpacked } from "../../svmviz/web/homework/suspend-data.js";

const frozen = (name) => readFileSync(new URL(`../formats/${name}`, import.meta.url), "utf8");
const asStored = (value) => JSON.parse(JSON.stringify(value));
const ANSWERS = JSON.parse(frozen("hand-in-v2.json")).answers;
const SHEET = {
  name: "week-1",
  items: Object.entries(ANSWERS).map(([key, [{ problem }]]) => ({
    key,
    marks: 1,
    problems: problem ? [problem] : [],
  })),
};
const first = (count) => Object.fromEntries(Object.entries(ANSWERS).slice(0, count));
const workOn = (sheet = SHEET) => new StoredWork(sheet, [sheet], "Zoë 1001");
const persist = mock.fn(async () => false);
let stored;
let isFull;
let isOnline;

mock.timers.enable({ apis: ["setTimeout"] });
Object.defineProperty(globalThis, "navigator", { value: { storage: { persist } } });
Object.defineProperty(globalThis, "localStorage", {
  value: {
    getItem: (key) => stored.get(key) ?? null,
    setItem(key, value) {
      if (isFull) throw new Error("full");
      stored.set(key, value);
    },
  },
});
Object.assign(globalThis, {
  document: { hidden: false },
  location: { href: "" },
  fetch: async () => assert.ok(isOnline),
});
beforeEach(() => {
  [stored, isFull, isOnline] = [new Map(), false, true];
});

async function wait(seconds) {
  for (let k = 0; k <= seconds; k++) {
    await new Promise(setImmediate);
    if (k < seconds) mock.timers.tick(1000);
  }
}

/** As Moodle does: it tries once to send each changed value, and always reports success. */
function moodle(server, { drops = () => !isOnline } = {}) {
  const [values, tried] = [{ ...server }, { ...server }];
  const api = {
    LMSGetValue: (name) => values[name] ?? "",
    LMSSetValue(name, value) {
      values[name] = value;
      return "true";
    },
    LMSCommit() {
      const changed = Object.entries(values).filter(([name, value]) => value !== tried[name]);
      Object.assign(tried, values);
      if (!drops()) Object.assign(server, Object.fromEntries(changed));
      return "true";
    },
  };
  return new PlatformKeeper({ api, student: "Zoë 1001" }, SHEET, [SHEET]);
}

const scoreOn = (server) => server["cmi.core.score.raw"];

test("the frozen storage opens whole, and version 1 leaves only once it is stored anew", () => {
  stored.set("svmviz.homework", frozen("homework-storage-v1.json"));
  isFull = true;
  assert.deepEqual([tally(SHEET, workOn().read()).done, workOn().isStored], [8, false]);
  assert.equal(stored.get("svmviz.homework"), frozen("homework-storage-v1.json"));
  isFull = false;
  for (const [key, answers] of Object.entries(workOn().read())) {
    const { time, notation, ...rest } = ANSWERS[key][0];
    assert.deepEqual(asStored(answers), [rest]);
  }
  assert.deepEqual(JSON.parse(stored.get("svmviz.homework")), { version: 1, student: "Zoë 1001" });

  stored = new Map([["svmviz.sheets", frozen("sheets-v1.json")]]);
  assert.deepEqual([asStored(workOn().read()), workOn().needsDownload], [ANSWERS, false]);
  assert.equal(persist.mock.callCount(), 1);
});

test("a download is due until one file holds all the work", () => {
  const work = workOn();
  assert.equal(work.needsDownload, false);
  work.write(first(2));
  work.noteFile(first(1));
  assert.equal(work.needsDownload, true);
  work.noteFile(first(2));
  assert.equal(workOn().needsDownload, false);
  work.write(first(3));
  assert.equal(work.needsDownload, true);
});

test("work follows a sheet to a new name once, and back again", () => {
  const renamed = { ...SHEET, name: "margins" };
  workOn().write(first(2));
  assert.deepEqual(asStored(workOn(renamed).read()), first(2));
  const later = Object.fromEntries(Object.entries(ANSWERS).slice(1));
  workOn(renamed).write(later);
  assert.deepEqual(asStored(workOn(renamed).read()), later);
  assert.deepEqual(asStored(workOn().read()), ANSWERS);
});

test("a commit that is lost without a sign is made good", async () => {
  const server = {};
  let toDrop = 0;
  const keeper = moodle(server, { drops: () => toDrop-- > 0 });
  keeper.write(first(1));
  toDrop = 1;
  keeper.write(ANSWERS);
  assert.equal(scoreOn(server), "12.5");
  await wait(10);
  assert.deepEqual([scoreOn(server), server["cmi.core.lesson_status"]], ["100", "completed"]);
  assert.deepEqual(unpacked(server["cmi.suspend_data"]), ANSWERS);
});

test("the warning stays until every value has arrived", async () => {
  const server = {};
  const keeper = moodle(server);
  isOnline = false;
  keeper.write(first(4));
  await wait(25);
  assert.match(keeper.problem, /has not taken/);
  isOnline = true;
  keeper.write({ ...first(4), "loss/by-hand": [{ typed: { cost: "1" } }] });
  await wait(2);
  assert.equal(scoreOn(server), undefined);
  assert.match(keeper.problem, /has not taken/);
  await wait(10);
  assert.deepEqual([scoreOn(server), keeper.problem], ["50", ""]);
});

test("a launch states the score again, from the platform's answers and the browser's", () => {
  const server = { "cmi.suspend_data": frozen("suspend-data-v1.txt"), "cmi.core.score.raw": "15" };
  moodle(server);
  assert.equal(scoreOn(server), "100");
  const behind = {};
  moodle(behind);
  assert.equal(scoreOn(behind), "100");

  stored.clear();
  const damaged = { "cmi.suspend_data": "{", "cmi.core.score.raw": "15" };
  moodle(damaged);
  assert.equal(scoreOn(damaged), "15");
});

test("a hand-in adds its answers on a platform, and no marks until they are checked", () => {
  const server = {};
  const keeper = moodle(server);
  keeper.write(first(2));
  assert.throws(() => restore({ student: "al", answers: ANSWERS }, SHEET, keeper), /work of “al”/);
  restore({ student: "ZOË 1001", answers: ANSWERS }, SHEET, keeper);
  assert.deepEqual([Object.keys(keeper.work.read()).length, scoreOn(server)], [8, "25"]);
});
