import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { Notices } from "../../svmviz/web/state/notices.js";

mock.timers.enable({ apis: ["setTimeout"] });

test("a warning goes by itself, and a second one gets its whole time", () => {
  const notices = new Notices(() => {});
  notices.warn("First.");
  mock.timers.tick(8000);
  notices.warn("Second.");
  mock.timers.tick(8999);
  assert.equal(notices.text, "Second.");
  mock.timers.tick(1);
  assert.equal(notices.text, "");
});

test("news replaces news, but joins a warning", () => {
  const notices = new Notices(() => {});
  notices.tell("Old.");
  notices.tell("New.");
  assert.deepEqual([notices.text, notices.isNews], ["New.", true]);
  notices.warn("Careful.");
  notices.tell("New.");
  assert.deepEqual([notices.text, notices.isNews], ["Careful. New.", false]);
});
