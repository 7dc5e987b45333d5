"""The files that students have handed in: loose, in folders, or in a platform's zip file."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from svmviz.course.homework.hand_in import MAX_HAND_IN_BYTES
from svmviz.scene.scene import Refusal

# Each platform puts the student's name, and a number of its own, before the file's name.
_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+)_(?P<number>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?:^|/)(?P<name>[^/_]+)_(?P<late>LATE_)?(?P<number>\d+)_\d+_[^/]*$", re.IGNORECASE
)
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Submission:
    source: str  # where the lecturer finds it
    open: Callable[[], IO[bytes]]
    name: str = ""  # of the student, as the platform has it
    number: str = ""  # the platform's own for them
    is_late: bool = False

    def content(self) -> bytes:
        """No more of it than shows that it is too large. Raises `Refusal` if it cannot be read."""
        try:
            with self.open() as file:
                return file.read(MAX_HAND_IN_BYTES + 1)
        except OSError as error:
            raise Refusal(f"It cannot be read: {error.strerror or error}.") from None
        except _DAMAGED_ZIP:
            raise Refusal("It cannot be unpacked: it is damaged, or has a password.") from None


def submissions_in(paths: Iterable[Path], archives: ExitStack) -> list[Submission]:
    """A file that is named twice counts once. Zip files stay open until `archives` closes."""
    files: dict[Path, Path] = {}
    for path in paths:
        for file in _files_in(path) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    return [one for file in files.values() for one in _submissions_of(file, archives)]


def _files_in(folder: Path) -> list[Path]:
    inside = sorted(path for path in folder.rglob("*") if path.is_file())
    return [path for path in inside if not _is_litter(path.relative_to(folder).as_posix())]


def _submissions_of(file: Path, archives: ExitStack) -> Iterator[Submission]:
    loose = _named(str(file), file.as_posix(), lambda: file.open("rb"))
    if file.suffix.lower() != ".zip":
        yield loose
        return
    try:
        archive = archives.enter_context(zipfile.ZipFile(file))
    except (OSError, *_DAMAGED_ZIP):
        yield loose  # which gets a row as a file that is no hand-in
        return
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        if not (entry.is_dir() or _is_litter(entry.filename)):
            source = f"{file}: {entry.filename}"
            yield _named(source, entry.filename, partial(archive.open, entry))


def _is_litter(path: str) -> bool:
    """Whether an operating system has left it there."""
    parts = PurePosixPath(path).parts
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db") for part in parts)


def _named(source: str, path: str, opener: Callable[[], IO[bytes]]) -> Submission:
    match = _MOODLE.search(path) or _CANVAS.search(path)
    if not match:
        return Submission(source, opener)
    is_late = bool(match.groupdict().get("late"))
    return Submission(source, opener, match["name"], match["number"], is_late)
