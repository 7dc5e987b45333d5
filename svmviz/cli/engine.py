"""`svmviz engine`: the folder that lets a server hand its frames over to browsers."""

import argparse
import shutil
import sys
from pathlib import Path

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
        shutil.copytree(engine_folder(lambda step: print(f"{step}…", file=sys.stderr)), folder)
    except (Refusal, OSError) as error:
        print(f"svmviz engine: {error}", file=sys.stderr)
        return 1
    return 0
