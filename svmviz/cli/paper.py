"""`svmviz paper`: a sheet's by-hand exercises as LaTeX. See docs/marking.md."""

import argparse
from pathlib import Path

from svmviz.cli import course_options
from svmviz.cli.class_files import about, table_in
from svmviz.course.homework.class_list import class_list
from svmviz.course.homework.own_numbers import tidy_id
from svmviz.data.tables.limits import listed, quoted
from svmviz.export.homework.paper import by_hand_items, question_pages, worked_key
from svmviz.scene.numbers import count
from svmviz.scene.scene import Refusal

_SEPARATORS = "\t;,|"


def run(arguments: list[str]) -> int:
    """Run `svmviz paper` with the words that follow it, and return its exit status."""
    parser = course_options.course_parser(
        "paper",
        "Write SHEET.tex, with a page of by-hand exercises for each student, and SHEET-key.tex.",
        "0 written",
    )
    parser.add_argument("ids", nargs="*", metavar="ID", help="the students")
    parser.add_argument("--students", type=Path, metavar="FILE", help="a class list with more IDs")
    parser.add_argument(
        "--column", metavar="HEADING", help="the list's column of IDs, by heading or number"
    )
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
    if options.column and not options.students:
        raise Refusal("--column needs --students FILE.")
    ids = [*options.ids, *(_ids_in(options.students, options.column) if options.students else [])]
    if not ids:
        raise Refusal("Name the students: give their IDs, or --students FILE.")
    return list({tidy_id(student): student.strip() for student in ids}.values())


def _ids_in(path: Path, column: str | None) -> list[str]:
    with about(path):
        found = class_list(table_in(path, _SEPARATORS), column)
    print(f"{path} has {count(len(found.ids), 'ID')}: {listed(found.ids, most=3)}.")
    for line, cells in found.passed_over:
        print(f"No paper for line {line}: {quoted(', '.join(filter(None, cells)))}")
    return found.ids
