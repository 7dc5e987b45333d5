"""A table as named columns, and the numbers in them."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svmviz.data.tables import numbers
from svmviz.data.tables.cells import Grid, read_cells
from svmviz.data.tables.header import layout_of, line_list, padded
from svmviz.data.tables.limits import TableError, UnclearDecimalMark, check_shape, listed, quoted
from svmviz.data.tables.numbers import Mark, folded, lacks_number
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import check_time

# The last columns of the app's own CSV export. They are results, and must not pass for features.
RESULT_COLUMNS = ("y", "alpha", "yf", "slack")
_LONGEST_NAME = 200
_INDEX_NAME = re.compile(
    r"(.*[ _.])?id|index|idx|no\.?|nr\.?|#|obs|row ?(names?)?|unnamed: [\d.]+|\.{3}\d+|level_0"
)
_WHOLE = re.compile(r"\d+([.,]0+)?")
# The apostrophe that keeps a spreadsheet from running text as a formula.
_GUARDED = re.compile(r"^'(?='*[=+\-@])")


def tidy_name(cell: str) -> str:
    return " ".join(_GUARDED.sub("", cell).split())[:_LONGEST_NAME]


@dataclass(eq=False)
class Column:
    name: str
    cells: list[str]
    is_index: bool = False

    @cached_property
    def is_numeric(self) -> bool:
        return numbers.is_numeric(self.cells)


@dataclass
class Table:
    columns: list[Column]
    lines: list[int]  # where each row stands in the file
    grid: Grid
    mark: Mark | None  # the decimal mark, if the user has named it
    signs: Column | None = None  # the labels as ±1, if the table is one of the app's exports
    notes: list[str] = field(default_factory=list)

    def column(self, wanted: str) -> Column:
        """By its name, in any case, or by its position from 1."""
        for same in (str, folded):
            if matches := [one for one in self.columns if same(one.name) == same(wanted)]:
                return matches[0]
        if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(self.columns):
            return self.columns[int(wanted) - 1]
        names = listed([column.name for column in self.columns], most=12)
        raise TableError(f"There is no column {quoted(wanted)}. The columns are {names}.")

    def values(self, column: Column, rows: list[int]) -> Floats:
        """The numbers in these rows of a column, with NaN for a missing one."""
        check_time()
        values, units = np.full(len(rows), np.nan), set()
        mark: Mark | None = None
        for position, row in enumerate(rows):
            cell = column.cells[row]
            point, comma = numbers.readings(cell)
            if point is not None and comma is not None and point != comma:
                mark = mark or self._mark_for(column, row)
                point = point if mark == "." else comma
            value = comma if point is None else point
            if value is None and lacks_number(cell):
                continue
            units.add(numbers.unit_of(cell))
            if value is None or math.isinf(value) or len(units) > 1:
                fault = "is not a finite number" if len(units) < 2 else "differs in its unit"
                raise TableError(
                    f"{self._place(column, row)} {fault}. Correct it, or empty the cell to leave "
                    "the row out."
                )
            values[position] = value
        return values

    def _place(self, column: Column, row: int) -> str:
        return f"Line {self.lines[row]}, column {quoted(column.name)}: {quoted(column.cells[row])}"

    @cached_property
    def _evident_marks(self) -> set[Mark]:
        numeric = (column.cells[: numbers.SAMPLE] for column in self.columns if column.is_numeric)
        return {mark for cells in numeric for mark in numbers.evident_mark(cells)}

    def _mark_for(self, column: Column, row: int) -> Mark:
        """For a cell such as 1,234: what the user says, or else what the other cells show."""
        if self.mark:
            return self.mark
        marks = numbers.evident_mark(column.cells) or self._evident_marks
        usual: Mark = "," if self.grid.delimiter == ";" else "."
        if len(marks) == 1:
            return next(iter(marks))
        # Whatever writes 900 does not write 45.000 for 45.
        is_padded = any(re.search(r"[.,]\d\d0$", cell) for cell in column.cells)
        if (
            not marks
            and usual in column.cells[row]
            and not (is_padded and any(map(str.isdecimal, column.cells)))
        ):
            return usual
        raise UnclearDecimalMark(
            f"{self._place(column, row)} could be decimals or thousands. Choose the decimal mark."
        )


def read_table(content: bytes, sheet: str | None = None, mark: Mark | None = None) -> Table:
    grid = read_cells(content, sheet)
    names, body, width, notes = layout_of(grid)
    check_shape(len(body), width)
    if wide := [row for row in body if any(row.cells[width:])]:
        if not grid.sheet:
            raise TableError(
                f"Line {wide[0].line} has {len(wide[0].cells)} cells, and the other rows {width}. "
                "A number or a name that holds the separator needs quotes."
            )
        notes.append(
            f"Cells beside the table are passed over: {line_list([r.line for r in wide])}."
        )
    # Between spaces an empty cell leaves no trace, so nothing tells which one a short row lacks.
    rows = [
        [""] * width if grid.is_spaced and len(r.cells) < width else padded(r, width) for r in body
    ]
    table = Table([], [row.line for row in body], grid, mark, notes=notes)
    cut = len(names) - len(RESULT_COLUMNS)
    if cut > 1 and tuple(names[cut:]) == RESULT_COLUMNS and names[cut - 1] == "class":
        table.signs, rows = Column("y", [row[cut] for row in rows]), [row[:cut] for row in rows]
    table.columns = _columns(names, rows, may_have_index=table.signs is None)
    return table


def _columns(names: list[str], rows: list[list[str]], may_have_index: bool) -> list[Column]:
    columns: list[Column] = []
    taken: set[str] = set()
    for position, cells in enumerate(zip(*rows, strict=True)):
        check_time()
        if not any(cells):
            continue
        given = tidy_name(names[position]) if position < len(names) else ""
        name = given or f"column {len(columns) + 1}"
        while name in taken:
            name = f"{name[: _LONGEST_NAME - 10]} ({position + 1})"
        taken.add(name)
        column = Column(name, list(cells))
        heading = given if names else None
        column.is_index = may_have_index and _is_index(column.cells, heading, columns, len(rows[0]))
        columns.append(column)
    return columns


def _is_index(cells: list[str], heading: str | None, before: list[Column], width: int) -> bool:
    sample = cells[: numbers.SAMPLE]
    whole = [int(re.split("[.,]", cell)[0][:18]) for cell in sample if _WHOLE.fullmatch(cell)]
    if 2 * len(whole) <= len(sample):
        return False
    if heading and (_INDEX_NAME.fullmatch(folded(heading)) or heading.endswith(("Id", "ID"))):
        return True
    if not all(column.is_index for column in before):
        return False
    # R reads an old index back as X, and writes a new one before it.
    if heading == "" or (before and heading in ("X", "X.1") and whole == sorted(set(whole))):
        return True
    # A few rows can count up by chance, as in a textbook's example.
    counts = any(whole == list(range(start, start + len(sample))) for start in (0, 1))
    return counts and width - len(before) > 3 and len(cells) >= (8 if heading else 4)
