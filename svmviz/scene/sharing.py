"""Scenes as links and files. docs/scene-format.md describes both."""

import base64
import binascii
import json
import re
import zlib
from typing import get_args
from urllib.parse import parse_qs, unquote

from pydantic import ValidationError

from svmviz.scene.migrations import migrated_scene
from svmviz.scene.notation import NotationName
from svmviz.scene.scene import VERSION, Refusal, Scene, explain

MAX_SCENE_BYTES = 2_000_000
# Browsers take far more, but mail programs and course sites cut or refuse longer addresses.
MAX_LINK_LENGTH = 16_000
_KEY = "scene="
_LINK_VERSION = 1
_DAMAGED = "This link is cut off or altered. Copy all of it, or ask for it again."


def to_fragment(scene: Scene) -> str:
    """What follows the # of a link."""
    content = {"version": scene.version, **scene.model_dump(mode="json", exclude_defaults=True)}
    packed = zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 9)
    return f"{_KEY}{_LINK_VERSION}.{_code(packed)}"


def _code(packed: bytes) -> str:
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def from_link(link: str) -> Scene:
    """The scene of a whole address, or of its fragment alone. Raises `Refusal` for a bad link."""
    fragment = "".join(unquote(link.rpartition("#")[2]).split())
    version, _, code = fragment.removeprefix(_KEY).partition(".")
    if not (fragment.startswith(_KEY) and re.fullmatch(r"\d{1,5}", version)):
        raise Refusal(_DAMAGED)
    _refuse_newer("link", int(version), _LINK_VERSION)
    # A full stop or a bracket often joins a link at the end of a sentence.
    code = code.rstrip(".,;)>")
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(code + "=" * (-len(code) % 4))
        content = unpacker.decompress(packed, MAX_SCENE_BYTES + 1)
    except (binascii.Error, zlib.error, ValueError):
        raise Refusal(_DAMAGED) from None
    if len(content) > MAX_SCENE_BYTES:
        raise Refusal(f"This link unpacks to more than {MAX_SCENE_BYTES // 10**6} MB, the limit.")
    if not unpacker.eof or unpacker.unused_data or _code(packed) != code or int(version) < 1:
        raise Refusal(_DAMAGED)
    return _read(content, "link")


def from_file(content: bytes) -> Scene:
    """The scene in a scene file. Raises `Refusal` if it is too large, too new or not a scene."""
    if len(content) > MAX_SCENE_BYTES:
        raise Refusal(f"This file is larger than {MAX_SCENE_BYTES // 10**6} MB, a scene's limit.")
    return _read(content, "file")


def notation_of_link(link: str) -> NotationName | None:
    """The sender's, if the address names it."""
    query = link.partition("#")[0].partition("?")[2]
    return _known_notation(parse_qs(query).get("notation", [""])[0])


def notation_of_file(content: bytes) -> NotationName | None:
    """The sender's, if the file names it. `from_file` must have accepted the file."""
    return _known_notation(json.loads(content).get("notation"))


def _known_notation(name: object) -> NotationName | None:
    return next((known for known in get_args(NotationName) if known == name), None)


def _refuse_newer(what: str, version: int, known: int) -> None:
    if version > known:
        raise Refusal(
            f"This {what} is from a newer version of svmviz (format {version}), and this site "
            f"reads format {known}. Ask whoever runs it to update it."
        )


def _read(content: bytes, what: str) -> Scene:
    try:
        value = json.loads(content)
    except json.JSONDecodeError as error:
        cause = f"{error.msg}, on line {error.lineno}"
        raise Refusal(f"This {what} is not valid JSON: {cause}.") from None
    except (ValueError, RecursionError):
        raise Refusal(f"This {what} is not a scene: it cannot be read as JSON.") from None
    if not (isinstance(value, dict) and isinstance(value.get("version"), int)):
        raise Refusal(f"This {what} is not a scene: it has no “version”.")
    _refuse_newer(what, value["version"], VERSION)
    value.pop("notation", None)  # it says how to show the scene, and is no part of it
    try:
        return Scene.model_validate(migrated_scene(value))
    except ValidationError as error:
        raise Refusal(explain(error)) from None
