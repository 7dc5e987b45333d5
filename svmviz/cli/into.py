"""`svmviz grade --into`: fills in a gradebook from Moodle or Canvas. See docs/marking.md."""

import argparse
import math
from pathlib import Path

from svmviz.cli.class_files import about, table_in
from svmviz.course.homework.results import Row
from svmviz.course.homework.sheets import Sheet
from svmviz.data.tables.limits import listed, printable, quoted
from svmviz.export.homework.filling import BookToFill, Filled
from svmviz.scene.numbers import count
from svmviz.scene.scene import Refusal

_SEPARATORS = "\t;,:"  # those that Moodle offers
_NAMES_SHOWN = 30


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("filling in a platform's gradebook").add_argument
    add(
        "--into",
        type=Path,
        metavar="FILE",
        help="Moodle's grading worksheet, or a gradebook exported from Moodle or Canvas; "
        "a copy with the marks is written as SHEET-import.csv",
    )
    add("--column", metavar="HEADING", help="default: the one with the sheet's title or name")
    add("--out-of", type=float, metavar="N", help="its maximum grade, if FILE does not say")
    add("--replace", action="store_true", help="also change marks that FILE has already")


def book_to_fill(options: argparse.Namespace, sheet: Sheet) -> BookToFill | None:
    """None without --into. Raises `Refusal`."""
    if not options.into:
        if options.column or options.out_of is not None or options.replace:
            raise Refusal("--column, --out-of and --replace need --into FILE.")
        return None
    if options.out_of is not None and not 0 < options.out_of < math.inf:
        raise Refusal("--out-of must be a number above 0.")
    with about(options.into):
        table = table_in(options.into, _SEPARATORS)
        book = BookToFill(table, sheet, options.column, options.out_of)
    if table.assumed_encoding:
        print(f"{options.into} is not in Unicode, and was read as {table.assumed_encoding}.")
    return book


def fill(book: BookToFill, rows: list[Row], earlier: Path, options: argparse.Namespace) -> Filled:
    """Adds a remark to each row that is left out. Raises `Refusal` if the download is stale."""
    filled = book.filled(rows, may_replace=options.replace)
    if earlier.exists():
        with about(earlier):
            lost = book.marked_in(table_in(earlier, _SEPARATORS), filled.without_mark)
        if lost:
            raise Refusal(
                f"{options.into} lacks {count(lost, 'mark')} that {earlier} has, and importing a "
                "blank can erase a mark. Download the gradebook again. If you never imported "
                f"{earlier.name}, remove that file."
            )
    for row, reason in filled.left_out:
        row.remarks.append(f"It is not entered in the platform's gradebook. {reason}")
    return filled


def tell_of(book: BookToFill, filled: Filled) -> None:
    where = f"{quoted(book.heading)}, out of {book.maximum:g}"
    print(f"For {book.book.platform}: {count(filled.entered, 'mark')} in {where}.")
    for row, reason in filled.left_out:
        print(printable(f"Not entered: {row.student}, in {row.submission.source}. {reason}"))
    if names := [person.label for person in filled.without_mark]:
        print(f"Still without a mark: {listed(names, most=_NAMES_SHOWN)}.")
