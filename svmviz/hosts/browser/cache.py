"""Folders that are slow to make, and are kept between builds."""

import hashlib
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from platformdirs import user_cache_path


def fingerprint(contents: Iterable[bytes]) -> str:
    """A short name that changes whenever any of these does."""
    digests = b"".join(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(digests).hexdigest()[:16]


def cached_folder(kind: str, name: str, fill: Callable[[Path], None]) -> Path:
    """The folder of this name, which `fill` writes the first time. It appears only when whole."""
    folder = user_cache_path("svmviz") / kind / name
    if folder.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, name)
        draft.mkdir()
        fill(draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():  # otherwise another build got there first
                raise
    return folder
