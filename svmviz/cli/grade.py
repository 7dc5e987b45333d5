"""`svmviz grade`: marks a sheet's hand-ins afresh. See docs/homework.md."""

import argparse
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from svmviz.cli import course_options
from svmviz.course.homework.results import rows_for
from svmviz.course.homework.submissions import submissions_in
from svmviz.export.homework.gradebook import gradebook
from svmviz.export.homework.report import report
from svmviz.scene.scene import Refusal


def run(arguments: list[str]) -> int:
    """Run `svmviz grade` with the words that follow it, and return its exit status."""
    parser = course_options.course_parser(
        "grade",
        "Mark hand-ins afresh, and write SHEET-marks.csv and SHEET-report.html.",
        "0 written, even if some files could not be marked",
    )
    parser.add_argument(
        "files", type=Path, nargs="+", metavar="FILES", help="hand-ins, folders or zip files"
    )
    course_options.add_sheet_options(parser)
    try:
        _grade(parser.parse_intermixed_args(arguments))
    except (Refusal, OSError) as cause:
        return course_options.failure("grade", cause)
    return 0


def _grade(options: argparse.Namespace) -> None:
    if missing := [path for path in options.files if not path.exists()]:
        raise Refusal(f"{missing[0]}: There is no such file or folder.")
    sheet = course_options.sheet_named(options.sheet, course_options.course_in(options.course))
    options.out.mkdir(parents=True, exist_ok=True)  # before the marking, which takes a while
    marks, page = (options.out / f"{sheet.name}-{end}" for end in ("marks.csv", "report.html"))
    ours = {str(path.resolve()) for path in (marks, page, options.course)}

    # The matrices are small, and idle BLAS threads spin.
    with ExitStack() as archives, threadpool_limits(1):
        found = submissions_in(options.files, archives)
        submissions = [one for one in found if str(Path(one.source).resolve()) not in ours]
        if not submissions:
            raise Refusal("There are no files in what you named.")
        seconds_between_updates = 0.1 if sys.stderr.isatty() else 5
        progress = tqdm(submissions, "Marking", unit="file", mininterval=seconds_between_updates)
        rows = rows_for(sheet, progress)

    texts = {marks.name: gradebook(sheet, rows), page.name: report(sheet, rows)}
    course_options.write_results(options.out, texts)
    statuses = Counter(row.status for row in rows)
    counts = ", ".join(f"{number} {status}" for status, number in statuses.most_common())
    print(f"Files: {counts}. With remarks to read: {sum(bool(row.remarks) for row in rows)}.")
