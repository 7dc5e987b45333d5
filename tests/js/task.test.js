// The work on a step or an exercise, in a lesson and on a sheet of homework.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { SheetExercise } from "../../svmviz/web/homework/sheet-exercise.js";
import { said, setupOf, visit } from "./fake-lesson.js";
import { newTab } from "./fake-window.js";

beforeEach(() => newTab());

test("a wrong guess gets its reason, and the right one finishes the step", (t) => {
  const { task, workbook } = visit(t, "?step=inside");
  task.guess(0);
  assert.deepEqual([task.work.state, task.work.reason, workbook.done], ["open", said("No."), []]);
  task.guess(1);
  assert.deepEqual(
    [task.work.state, task.work.reason, workbook.done],
    ["done", said(""), ["inside"]],
  );
});

test("a step holds the other points still until it is finished", (t) => {
  const { editor, notices, judge } = visit(t, "?step=shortest");
  editor.moveTo(1, [4, 4]);
  assert.deepEqual(editor.positionOf(1), [1, 0]);
  assert.match(notices.text, /only #1/);
  editor.moveTo(0, [3, 3]);
  judge(true);
  editor.moveTo(1, [4, 4]);
  assert.deepEqual(editor.positionOf(1), [4, 4]);
});

test("a wrong answer costs a try, and an unreadable one does not", (t) => {
  const { task, judge, lastRequest } = visit(t, "?exercise=by-hand");
  task.type({ margin: "x" });
  task.check();
  assert.deepEqual(lastRequest().task.answers, { margin: "x" });
  judge(false, { unreadable: true });
  assert.equal(task.work.misses, 0);
  task.check();
  judge(false, { reason: "Too large." });
  assert.deepEqual([task.work.misses, task.work.reason], [1, said("Too large.")]);
});

test("a verdict on an answer that has since been retyped is not heard", (t) => {
  const { task, judge, lastRequest } = visit(t, "?exercise=by-hand");
  task.check();
  const request = lastRequest();
  task.type({ margin: "9" });
  judge(true, { request });
  assert.equal(task.work.state, "open");
});

test("numbers that were shown do not count, and another variant's do", (t) => {
  const { task, workbook, judge } = visit(t, "?exercise=by-hand");
  task.showSolution();
  for (const [variant, done] of [
    [0, []],
    [1, ["by-hand"]],
  ]) {
    task.restart(variant);
    task.check();
    judge(true);
    assert.deepEqual([task.work.state, workbook.done], ["done", done]);
  }
});

test("a move takes back the verdict on a board", (t) => {
  const { task, editor, judge } = visit(t, "?exercise=move");
  task.check();
  judge(true);
  assert.equal(task.work.state, "done");
  editor.moveTo(0, [3, 3]);
  assert.equal(task.work.state, "open");
});

test("a step that is left before its verdict still gets its tick", async (t) => {
  const { task, editor, workbook } = visit(t, "?step=shortest");
  editor.moveTo(0, [3, 3]);
  await task.leave();
  assert.deepEqual(workbook.done, ["shortest"]);
});

test("a reason is dropped when the notation changes, and what was typed stays", (t) => {
  const first = visit(t, "?exercise=by-hand");
  first.task.type({ margin: "7" });
  first.task.check();
  first.judge(false, { reason: "Too large." });
  assert.deepEqual(visit(t, "?exercise=by-hand").task.work.reason, said("Too large."));
  const { work } = visit(t, "?exercise=by-hand", { notation: "usual" }).task;
  assert.deepEqual([work.reason, work.answers], [said(""), { margin: "7" }]);
});

function onSheet(context) {
  let answers = {};
  const keeper = {
    isPlatform: false,
    work: { read: () => answers },
    write(all) {
      answers = all;
    },
  };
  const exercise = new SheetExercise(setupOf(), { keeper, item: { key: "one", problems: [] } });
  const app = visit(context, "?sheet=week-1", { keeper: exercise });
  exercise.openAnswer(app.task, undefined);
  function answerRightly() {
    app.task.type({ margin: "1" });
    app.task.check();
    app.judge(true);
  }
  return { app, exercise, answerRightly };
}

test("on a sheet, a right answer is kept for marking, apart from the lesson's progress", (t) => {
  const { app, exercise, answerRightly } = onSheet(t);
  answerRightly();
  app.task.type({ margin: "5" });
  assert.deepEqual(
    exercise.answers.map(({ done, typed }) => [done, typed]),
    [[true, { margin: "1" }]],
  );
  assert.deepEqual([app.workbook.done, location.search], [[], "?sheet=week-1"]);
});

test("on a sheet, no fresh start earns marks once the solution has been seen", (t) => {
  const { app, exercise, answerRightly } = onSheet(t);
  app.task.showSolution();
  app.task.restart();
  answerRightly();
  assert.deepEqual([app.task.work.state, exercise.isMarkedRight], ["done", false]);
});
