"""`svmviz engine`: the folder that lets a server hand its frames over to browsers."""

import argparse
import shutil
from pathlib import Path

from svmviz.cli.course_options import FAILED, failure, tell
from svmviz.cli.output import write_whole
from svmviz.hosts.browser.build import engine_folder
from svmviz.scene.scene import Refusal


def run(arguments: list[str]) -> int:
    """The exit status."""
    parser = argparse.ArgumentParser(
        prog="svmviz engine",
        description="Writes the engine for browsers. Name its folder in SVMVIZ_ENGINE.",
    )
    parser.add_argument("folder", type=Path, help="a folder that does not exist yet")
    folder: Path = parser.parse_args(arguments).folder
    if folder.exists():
        parser.error(f"{folder} exists already. Remove it, or name another folder.")
    try:
        _copy(engine_folder(lambda step: tell(f"{step}…")), folder)
    except (Refusal, OSError) as cause:
        return failure("engine", cause, FAILED)
    return 0


def _copy(source: Path, folder: Path) -> None:
    """All or nothing, since half a folder would stand in the way of the next try."""
    found = (path for path in source.rglob("*") if path.is_file())
    files = {folder / path.relative_to(source): path.read_bytes() for path in found}
    folder.mkdir(parents=True)
    try:
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(files)
    except OSError:
        shutil.rmtree(folder)
        raise
