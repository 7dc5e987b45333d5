"""The IDs in a class list, which may also have titles, headings, names and other columns."""

import re
from dataclasses import dataclass

from svmviz.course.homework.class_table import ClassTable
from svmviz.course.homework.own_numbers import tidy_id
from svmviz.data.tables.grid import Row, filled_rows
from svmviz.data.tables.limits import quoted
from svmviz.scene.scene import Refusal

_HEADING = re.compile(
    r"(?:[\W_]*(?:students?|candidates?|participants?|users?|ids?|identifier|numbers?|no|nr|names?"
    r"|first|last|full|surname|login|net|sis|e-?mails?|address|registration|matriculation|roll"
    r"|matrikel|nummer|class|list))+\W*",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:\d+[.)]|[-*•])\s+")
_SHORTEST_ID_BESIDE_A_NAME = 4  # so that "Team Blue 2" stays one ID


@dataclass(frozen=True)
class ClassList:
    ids: list[str]
    passed_over: list[Row]  # titles, headings, and rows with no ID


def class_list(table: ClassTable, wanted: str | None) -> ClassList:
    """`wanted` is the heading of the IDs' column, or its number from 1.

    Raises `Refusal`, or TableError past a table's limits.
    """
    rows = filled_rows(table.rows)
    used_columns = {k for row in rows for k, cell in enumerate(row.cells) if cell}
    if len(used_columns) == 1:
        rows = _ids_apart_from_names(rows)
    start = _first_student(rows, wanted)
    above, body = rows[:start], rows[start:]
    if not body:
        raise Refusal("It lists no students.")
    column = _id_column(above[-1].cells if above else [""] * len(body[0].cells), body, wanted)
    students = [row for row in body if row.cells[column]]
    for row in students:
        _check(row.cells[column], row.line, table)
    without_id = [row for row in body if not row.cells[column]]
    return ClassList([row.cells[column] for row in students], above + without_id)


def _is_code(cell: str) -> bool:
    """As ab1234 or ann@example.org, which is no name."""
    return " " not in cell and bool(re.search(r"[\d@]", cell))


def _ids_apart_from_names(rows: list[Row]) -> list[Row]:
    """Lines such as "ab1234 Ann Lee" or "1. Ann Lee (ab1234)", if most are like that."""
    lines = [Row(line, [_BULLET.sub("", "".join(cells))]) for line, cells in rows]
    split = []
    for line, (text,) in lines:
        words = [word.strip("()<>[]:") for word in text.split()]
        codes = [one for one in words if _is_code(one) and len(one) >= _SHORTEST_ID_BESIDE_A_NAME]
        split.append(Row(line, codes if len(codes) == 1 else [text]))
    with_names = sum(
        len(whole.cells[0].split()) > 2 and whole != part
        for whole, part in zip(lines, split, strict=True)
    )
    return split if 2 * with_names >= len(rows) else lines


def _first_student(rows: list[Row], wanted: str | None) -> int:
    """The position of the first row below any titles and headings."""
    for position, row in enumerate(rows):
        below = rows[position + 1 :]
        filled = [cell for cell in row.cells if cell]
        is_title = len(row.cells) > 1 and len(filled) == 1 and not _is_code(filled[0])
        is_heading = any(
            _is_heading(cell, [other.cells[k] for other in below], wanted)
            for k, cell in enumerate(row.cells)
        )
        if len(row.cells) > 1 and not is_title:
            return position + is_heading
        if not (is_title or is_heading):
            return position
    return len(rows)


def _is_heading(cell: str, below: list[str], wanted: str | None) -> bool:
    if not cell or _is_code(cell) or cell in below:  # such as a role, "Student" in every row
        return False
    if _HEADING.fullmatch(cell) or cell.casefold() == (wanted or "").casefold():
        return True
    # In any language, words above codes. But jsmith may well be listed above jsmith2.
    may_be_a_username = cell.isascii() and " " not in cell and (cell.islower() or cell.isupper())
    return not may_be_a_username and 2 * sum(map(_is_code, below)) > len(below)


def _id_column(headings: list[str], body: list[Row], wanted: str | None) -> int:
    columns = [[row.cells[k] for row in body if row.cells[k]] for k in range(len(headings))]
    filled = [k for k, cells in enumerate(columns) if cells]
    likely = [k for k in filled if _may_hold_ids(columns[k], len(body))]
    if wanted is None:
        found = likely if len(filled) > 1 else filled
    else:
        found = [k for k in filled if wanted.casefold() in (headings[k].casefold(), str(k + 1))]
    if len(found) == 1:
        return found[0]
    cause = "It is not clear which column has" if wanted is None else f"{quoted(wanted)} is not"
    choices = [
        f"  --column {k + 1}  {headings[k] and quoted(headings[k]) + ', '}"
        f"as in {quoted(columns[k][0])}"
        for k in (likely if len(likely) > 1 else filled)
    ]
    raise Refusal("\n".join([f"{cause} the IDs that the students type. Choose one:", *choices]))


def _may_hold_ids(cells: list[str], students: int) -> bool:
    numbers_the_rows = [cell.rstrip(".") for cell in cells] == [
        str(k + 1) for k in range(len(cells))
    ]
    ids = {cell for cell in cells if _is_code(cell) or (cell.islower() and " " not in cell)}
    return not numbers_the_rows and 2 * len(ids) > students


def _check(student: str, line: int, table: ClassTable) -> None:
    """An ID that is read wrongly would get other numbers than in the browser."""
    try:
        tidy_id(student)
    except Refusal as refusal:
        raise Refusal(f"Line {line}: {refusal}") from None
    if table.assumed_encoding and not student.isascii():
        raise Refusal(f"Line {line}: {quoted(student)} is not in UTF-8. Save the file as that.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student, re.IGNORECASE):
        raise Refusal(
            f"Line {line}: a spreadsheet has rounded an ID to {student}. Format the IDs as text."
        )
