import assert from "node:assert/strict";
import { test } from "node:test";
import { upright } from "../../svmviz/web/plot/letters.js";
import { textWidth } from "../../svmviz/web/plot/type.js";

test("a text's estimated width is close to the one that Chromium draws", () => {
  const drawn = [
    { text: "bill length (mm)", size: 15.5, width: 109 },
    { text: "logistic regression", size: 17, width: 130 },
    { text: "SVM", size: 17, width: 36 },
  ];
  for (const { text, size, width } of drawn)
    assert.ok(Math.abs(textWidth(upright(text), size) / width - 1) < 0.1, text);
});
