// Which place an address opens, and what is written back into it.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { said, visit } from "./fake-lesson.js";
import { arriveAt, newTab } from "./fake-window.js";
import { frozen } from "./fakes.js";

beforeEach(() => newTab());

function goBackTo(query) {
  arriveAt(`/hulls${query}`);
  dispatchEvent(new Event("popstate"));
}

for (const [query, written] of Object.entries({
  "?learn": "?step=inside",
  "?summary": "?summary",
  "?exercise=by-hand&variant=3": "?exercise=by-hand&variant=3",
  "?exercise=by-hand&variant=9": "?exercise=by-hand",
  "?step=extra": "?step=extra&whole",
  "?notation=usual&end": "?end&notation=usual",
}))
  test(`${query} opens ${written}`, (t) => {
    visit(t, query);
    assert.equal(location.search, written);
  });

test("an unknown name opens the start, and says so", (t) => {
  const { task, notices } = visit(t, "?step=lost");
  assert.deepEqual(
    [task.stop.name, notices.text],
    ["inside", "This lesson has no step “lost”. Here is its start."],
  );
});

test("Explore keeps its points, and Learn its stop and its work", (t) => {
  const { place, editor, scenes } = visit(t, "?step=shortest");
  editor.moveTo(0, [3, 3]);
  place.switchToExplore();
  assert.deepEqual([location.search, scenes.current.data.origin], ["", "lesson"]);
  place.switchToLearn();
  assert.deepEqual([location.search, editor.positionOf(0)], ["?step=shortest", [3, 3]]);
});

test("a plain link keeps the reader in the mode that they were in", (t) => {
  visit(t, "?learn");
  const second = visit(t, "", { lesson: "box" });
  assert.equal(second.task.kind, "step");
  second.place.switchToExplore();
  assert.equal(visit(t, "", { lesson: "dual" }).task.kind, "free");
});

test("Back opens a stop of this article, and builds the page anew for one that it lacks", (t) => {
  const { task, rebuilds } = visit(t, "?step=inside");
  goBackTo("?step=shortest");
  assert.deepEqual([task.stop.name, rebuilds.mock.callCount()], ["shortest", 0]);
  goBackTo("?step=extra");
  assert.equal(rebuilds.mock.callCount(), 1);
});

test("the address to share has the variant, the notation and the route", (t) => {
  const { task, place } = visit(t, "?exercise=by-hand");
  task.restart(1);
  assert.equal(place.address, "/hulls?exercise=by-hand&variant=2&notation=chapter&route=chapter");
});

function resumed(context, lesson, session) {
  newTab({ session });
  const app = visit(context, "#no-link", { lesson });
  app.place.switchToLearn();
  return app;
}

test("the frozen work of version 1 opens whole, and outlasts the next write", (t) => {
  const session = frozen("tour-v1");
  const { hulls, start } = session["svmviz.tour"].lessons;
  const { task, scenes } = resumed(t, "hulls", session);
  assert.deepEqual([task.stop.name, scenes.current], ["shortest", hulls.scene]);
  const { work } = visit(t, "?exercise=by-hand&variant=3", { lesson: "start" }).task;
  assert.deepEqual([work.misses, work.answers], [start.misses, start.answers]);
});

test("the frozen work of version 2 opens whole", (t) => {
  const session = frozen("tour-v2");
  const { stops } = session["svmviz.tour"].lessons.hulls;
  const { task, place, scenes } = resumed(t, "hulls", session);
  assert.deepEqual(task.work, { ...stops["exercise:by-hand"], scene: undefined });
  place.open(place.stops[1]);
  assert.deepEqual(scenes.current, stops["step:shortest"].scene);
});

test("a reason of version 1 is text, whatever it holds", (t) => {
  const reason = "The [margin](margin) of x_{12} is not <img src=x> & b.";
  const others = { "step:shortest": { reason } };
  const lessons = { hulls: { kind: "step", name: "inside", reason: { html: "<img>" }, others } };
  const { task, place } = resumed(t, "hulls", { "svmviz.tour": { version: 1, lessons } });
  assert.deepEqual(task.work.reason, said(""));
  place.open(place.stops[1]);
  assert.deepEqual(
    task.work.reason,
    said("The margin of x<sub>12</sub> is not &lt;img src=x&gt; &amp; b."),
  );
});
