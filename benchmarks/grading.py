"""`svmviz grade` on a class's zip file, from the command's start to its files."""

import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import NO_TARGET, Result
from svmviz.course.syllabus import read_course
from tests.homework.students import EXAMPLE, hand_in_with

STUDENTS = 300


def results() -> Iterator[Result]:
    (sheet,) = read_course(EXAMPLE).sheets
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(STUDENTS):
                right = [k for k in range(len(sheet.items)) if chance.random() < 0.7]
                path = f"Student {number}_{number}_assignsubmission_file/hand-in.json"
                archive.writestr(path, hand_in_with(f"s{number}", sheet, right))
        arguments = ["grade", str(EXAMPLE), str(folder / "class.zip"), "--out", name]
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "svmviz.cli", *arguments], check=True, capture_output=True
        )
        seconds = time.perf_counter() - start
        megabytes = (folder / f"{sheet.name}-report.html").stat().st_size / 1e6
    detail = f"{STUDENTS * len(sheet.items):,} answers; the report has {megabytes:.1f} MB"
    yield Result(f"seconds to grade {STUDENTS} hand-ins", seconds, NO_TARGET, detail)
