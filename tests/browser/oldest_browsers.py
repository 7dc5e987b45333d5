"""Strips Chromium of each script feature that one of the oldest browsers lacks."""

import json

from tests.browser.harness import ROOT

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


def stripping_script():
    """To run before a page's own. It sets aside the one feature that measures.js needs."""
    aside = "window.checkVisibility = Element.prototype.checkVisibility"
    return f"{aside}; ({_REMOVE})({json.dumps(list(newer_features()))})"
