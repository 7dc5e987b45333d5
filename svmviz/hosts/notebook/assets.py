"""The board's scripts, styles and font, for a frame that has no server to fetch them from."""

import base64
import posixpath
import re
from functools import cache

from svmviz.hosts.assets import MATHS_FONT, WEB

ENTRY = "notebook/frame.js"
_RELATIVE_IMPORT = re.compile(
    r'^((?:import |export |\} from )(?:.*? )?)"(\.[^"]+)";$', re.MULTILINE
)


@cache
def assets() -> dict[str, object]:
    """An `Assets` of web/notebook/types.d.ts."""
    modules: dict[str, str] = {}
    _add_module(ENTRY, modules)
    styles = {path.stem: path.read_text(encoding="utf-8") for path in (WEB / "style").iterdir()}
    return {
        "modules": modules,
        "styles": styles,
        "font": base64.b64encode(MATHS_FONT.read_bytes()).decode(),
    }


def _add_module(path: str, modules: dict[str, str]) -> None:
    """Add it and all that it imports. With no address to start from, each is named by its path."""
    if path in modules:
        return
    modules[path] = ""

    def by_path(statement: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), statement[2]))
        _add_module(target, modules)
        return f'{statement[1]}"{target}";'

    modules[path] = _RELATIVE_IMPORT.sub(by_path, (WEB / path).read_text(encoding="utf-8"))
