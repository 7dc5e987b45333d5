"""`svmviz paper`: a sheet's by-hand exercises as LaTeX. See docs/homework.md."""

import argparse
from pathlib import Path

from svmviz.cli import course_options
from svmviz.course.homework.own_numbers import tidy_id
from svmviz.export.homework.paper import by_hand_items, question_pages, worked_key
from svmviz.scene.scene import Refusal


def run(arguments: list[str]) -> int:
    """Run `svmviz paper` with the words that follow it, and return its exit status."""
    parser = course_options.course_parser(
        "paper",
        "Write SHEET.tex, with a page of by-hand exercises for each student, and SHEET-key.tex.",
        "0 written",
    )
    parser.add_argument("ids", nargs="*", metavar="ID", help="the students")
    parser.add_argument("--students", type=Path, metavar="FILE", help="more IDs, one to a line")
    course_options.add_sheet_options(parser)
    try:
        _write(parser.parse_intermixed_args(arguments))
    except (Refusal, OSError) as cause:
        return course_options.failure("paper", cause)
    return 0


def _write(options: argparse.Namespace) -> None:
    students = _students(options)
    sheet = course_options.sheet_named(options.sheet, course_options.course_in(options.course))
    by_hand = by_hand_items(sheet)
    if not by_hand:
        raise Refusal(f"Every exercise of the sheet {sheet.name!r} needs the board.")
    texts = {
        f"{sheet.name}.tex": question_pages(sheet, students),
        f"{sheet.name}-key.tex": worked_key(sheet, students),
    }
    course_options.write_results(options.out, texts)
    if left_out := [item.key for item in sheet.items if item not in by_hand]:
        print(f"Left out, since they need the board: {', '.join(left_out)}.")


def _students(options: argparse.Namespace) -> list[str]:
    try:
        listed = options.students.read_text(encoding="utf-8-sig") if options.students else ""
    except UnicodeDecodeError:
        raise Refusal(f"{options.students} is not in UTF-8. Save it as that.") from None
    ids = [*options.ids, *filter(str.strip, listed.splitlines())]
    if not ids:
        raise Refusal("Name the students: give their IDs, or --students FILE.")
    return list({tidy_id(student): student.strip() for student in ids}.values())
