"""The app in a Chromium stripped of each script feature that one of the oldest browsers lacks."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import ROOT
from tests.browser.test_files import exported, shared, upload

# Our own floor. Streamlit's regular expressions raise it to Chrome 112 and Safari 17.
OLDEST = {"chrome": (111,), "firefox": (121,), "safari": (16, 4), "safari_ios": (16, 4)}

_REMOVE = """(paths) => {
  for (const path of paths) {
    const owner = path.slice(0, -1).reduce((object, key) => object?.[key], globalThis);
    delete owner?.[path.at(-1)];
  }
}"""


def is_supported(feature, browser, version):
    statements = feature["__compat"]["support"][browser]
    for statement in statements if isinstance(statements, list) else [statements]:
        added = statement["version_added"]
        if added in (False, "preview") or {"flags", "prefix", "alternative_name"} & set(statement):
            continue
        if tuple(int(part) for part in added.lstrip("≤").split(".")) <= version:
            return True
    return False


def features():
    """Each feature in MDN's tables, with a path to it such as ["Map", "groupBy"]."""
    tables = json.loads((ROOT / "node_modules/@mdn/browser-compat-data/data.json").read_bytes())
    for name, owner in tables["javascript"]["builtins"].items():
        for member, feature in owner.items():  # this table does not say which are static
            yield [name, member], feature
            yield [name, "prototype", member], feature
        yield [name], owner
    for name, owner in tables["api"].items():
        for member, feature in owner.items():
            if name == "Window":
                yield [member], feature
            elif member.endswith("_static"):
                yield [name, member.removesuffix("_static")], feature
            else:
                yield [name, "prototype", member], feature
        yield [name], owner


def newer_features():
    for path, feature in features():
        if "__compat" not in feature:
            continue  # a heading, or a feature's own record
        if not all(is_supported(feature, *browser) for browser in OLDEST.items()):
            yield path


@pytest.mark.thorough
def test_the_lessons_and_the_files_need_no_newer_feature(board):
    board.page.add_init_script(f"({_REMOVE})({json.dumps(list(newer_features()))})")
    for _ in board.tour():
        expect(board.sentence).not_to_be_empty()
    assert board.page.evaluate("[Map.groupBy, new Set().union, [].values().map]") == [None] * 3

    margin = board.open("hulls").readout("margin")
    board.drag(board.pixel_of(6), (30, -20))
    assert 0 < board.readout("margin") < margin
    upload(board, b"x,y,l\n3,4,a\n0,0,b\n")
    assert "#scene" in shared(board.press("Use 2 points"))
    board.press("Close").press_more("Export")
    assert b'data-points="plus"' in exported(board, "SVG")
    assert exported(board, "PNG").startswith(b"\x89PNG")
