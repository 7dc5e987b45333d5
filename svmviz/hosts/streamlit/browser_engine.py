"""The engine that this server offers to browsers, so that they can compute their own frames."""

import json
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from svmviz.hosts.browser.build import engine_version

_FOLDER_SETTING = "SVMVIZ_ENGINE"
_FRAMES_SETTING = "SVMVIZ_FRAMES"
_PLACES = ("auto", "server", "browser")
_REMEDY = f"Run `svmviz engine FOLDER`, and set {_FOLDER_SETTING} to that folder."


class Offer(NamedTuple):
    folder: Path
    address: str  # relative to the site's base
    is_forced: bool  # browsers take it even if the server is quick


@cache
def offer() -> Offer | None:
    """None if all frames are to come from the server. A faulty setting ends the program."""
    place, folder = os.environ.get(_FRAMES_SETTING) or "auto", os.environ.get(_FOLDER_SETTING)
    if place not in _PLACES:
        raise SystemExit(f"{_FRAMES_SETTING} must be one of {', '.join(_PLACES)}, not {place!r}.")
    if place == "browser" and not folder:
        raise SystemExit(f"{_FRAMES_SETTING}=browser needs the browser's engine. {_REMEDY}")
    if place == "server" or not folder:
        return None
    try:
        version = json.loads(Path(folder, "manifest.json").read_bytes())["version"]
    except (OSError, ValueError, KeyError):
        raise SystemExit(f"There is no engine in {folder}. {_REMEDY}") from None
    if version != engine_version():
        raise SystemExit(f"The engine in {folder} is of another release of svmviz. {_REMEDY}")
    return Offer(Path(folder), f"engine/{version}", is_forced=place == "browser")
