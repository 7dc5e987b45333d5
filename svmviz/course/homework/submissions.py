"""The files that students have handed in: loose, in folders, or in a platform's zip file."""

import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from svmviz.course.homework.hand_in import MAX_HAND_IN_BYTES
from svmviz.course.homework.senders import Sender, sender_of
from svmviz.scene.scene import Refusal

_ZIP_SUFFIXES = (".zip", ".crdownload", ".part")  # the last two until a browser has all of it
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Submission:
    source: str  # where the lecturer finds it
    open: Callable[[], IO[bytes]]
    sender: Sender | None

    def content(self) -> bytes:
        """No more of it than shows that it is too large. Raises `Refusal` if it cannot be read."""
        try:
            with self.open() as file:
                return file.read(MAX_HAND_IN_BYTES + 1)
        except OSError as error:
            raise Refusal(f"It cannot be read: {error.strerror or error}.") from None


def submissions_in(paths: Iterable[Path], archives: ExitStack) -> list[Submission]:
    """A file that is named twice counts once. Zip files stay open until `archives` closes.

    Raises `Refusal` at a damaged zip file, unless it is one student's own.
    """
    found: dict[Path, list[Submission]] = {}
    for path in paths:
        for file in _files_in(path) if path.is_dir() else [path]:
            if file.resolve() not in found:
                found[file.resolve()] = _submissions_of(file, archives, is_named=file == path)
    return [one for submissions in found.values() for one in submissions]


def _files_in(folder: Path) -> list[Path]:
    inside = sorted(path for path in folder.rglob("*") if path.is_file())
    return [path for path in inside if not _is_litter(path.relative_to(folder).as_posix())]


def _submissions_of(file: Path, archives: ExitStack, *, is_named: bool) -> list[Submission]:
    sender = sender_of(file.absolute().as_posix())
    if file.suffix.lower() not in _ZIP_SUFFIXES:
        return [Submission(str(file), lambda: file.open("rb"), sender)]
    opened = archives.enter_context(file.open("rb"))
    try:
        return _unpacked(zipfile.ZipFile(opened), file, sender)
    except (Refusal, *_ZIP_FAULTS):
        if sender and not is_named:
            return [Submission(str(file), _refuse_as_damaged, sender)]
        raise Refusal(
            f"{file} is a zip file that is damaged, only partly downloaded, or has a password. "
            "Download it again. Nothing was marked."
        ) from None


def _unpacked(archive: zipfile.ZipFile, file: Path, sender: Sender | None) -> list[Submission]:
    entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
    # An archive that is cut short may end in a student's zip file, which then passes for the whole.
    if min((entry.header_offset for entry in entries), default=0) != 0:
        raise zipfile.BadZipFile
    submissions = [
        Submission(
            f"{file}: {entry.filename}",
            partial(archive.open, entry),
            sender_of(entry.filename) or sender,
        )
        for entry in entries
        if not (entry.is_dir() or _is_litter(entry.filename))
    ]
    for submission in submissions:
        submission.content()  # its checksum fails now, before the marking
    return submissions


def _refuse_as_damaged() -> IO[bytes]:
    raise Refusal("It is a zip file that is damaged, or has a password.")


def _is_litter(path: str) -> bool:
    """Whether an operating system has left it there."""
    parts = PurePosixPath(path).parts
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db") for part in parts)
