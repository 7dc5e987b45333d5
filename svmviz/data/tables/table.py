"""From rows of text to named columns: which row is the header, and which columns hold numbers."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svmviz.data.tables import numbers
from svmviz.data.tables.cells import ALIGNED, Grid, Row, read_cells
from svmviz.data.tables.limits import TableError, UnclearDecimalMark, check_shape, listed, quoted
from svmviz.data.tables.numbers import Mark, folded, is_number, lacks_number
from svmviz.svm.arithmetic import Floats

# The last columns of the app's own CSV export. They are results, and must not pass for features.
RESULT_COLUMNS = ("y", "alpha", "yf", "slack")
_SAMPLE = 200  # cells, by which a column's kind is judged
_LONGEST_NAME = 200
_INDEX_NAME = re.compile(r"(.*[ _.])?id|index|idx|no\.?|nr\.?|#|obs|row ?(names?)?|unnamed: \d+")
# The apostrophe that keeps a spreadsheet from running text as a formula.
_GUARDED = re.compile(r"^'(?='*[=+\-@])")


def tidy_name(cell: str) -> str:
    return " ".join(_GUARDED.sub("", cell).split())[:_LONGEST_NAME]


def _is_numeric(cells: list[str]) -> bool:
    sample = cells[:: 1 + len(cells) // _SAMPLE]
    present = [cell for cell in sample if not lacks_number(cell)] or [c for c in cells if c][
        :_SAMPLE
    ]
    return 2 * sum(map(is_number, present)) >= len(present) > 0


@dataclass(eq=False)
class Column:
    name: str
    cells: list[str]
    is_index: bool = False

    @cached_property
    def is_numeric(self) -> bool:
        return _is_numeric(self.cells)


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
        numeric = (column.cells[:_SAMPLE] for column in self.columns if column.is_numeric)
        return {mark for cells in numeric for mark in numbers.evident_mark(cells)}

    def _mark_for(self, column: Column, row: int) -> Mark:
        """For a cell such as 1,234: what the user says, or else what the other cells show."""
        if self.mark:
            return self.mark
        marks = numbers.evident_mark(column.cells) or self._evident_marks
        usual: Mark = "," if self.grid.delimiter == ";" else "."
        if len(marks) == 1:
            return next(iter(marks))
        if not marks and usual in column.cells[row]:
            return usual
        raise UnclearDecimalMark(
            f"{self._place(column, row)} could be decimals or thousands. Choose the decimal mark."
        )


def read_table(content: bytes, sheet: str | None = None, mark: Mark | None = None) -> Table:
    grid = read_cells(content, sheet)
    comments = [row for row in grid.rows if row.cells[0].startswith("#")]
    # A comment is narrower than the table, while a header or a row that starts with # is not.
    width = _width(grid.rows)
    skipped = {row.line for row in comments if len(row.cells) < width or not any(row.cells[1:])}
    rows = [row for row in grid.rows if row.line not in skipped]
    if len(rows) < 2 or width < 2:
        cause = "is empty" if not grid.rows else "has one row" if width > 1 else "has one column"
        raise TableError(f"The table {cause}. It needs a row per point, with numbers and a label.")
    header, body = _header_and_body(rows, width, grid.delimiter)
    width = max(width, len(header.cells) if header else 0)
    check_shape(len(body), width)
    for row in body:
        if any(row.cells[width:]):
            raise TableError(
                f"Line {row.line} has {len(row.cells)} cells, and the other rows {width}. A number "
                "or a name that holds the separator needs quotes."
            )
    names = [] if header is None else _names(header, body, width)
    table = Table([], [row.line for row in body], grid, mark)
    cut = len(names) - len(RESULT_COLUMNS)
    if cut > 1 and tuple(names[cut:]) == RESULT_COLUMNS and names[cut - 1] == "class":
        table.signs, width = Column("y", [_padded(row, width)[cut] for row in body]), cut
    table.columns = _columns(names, [_padded(row, width) for row in body])
    for column in table.columns if table.signs else []:
        column.is_index = False
    if above := [row for row in rows if row.line < body[0].line and row is not header]:
        lines = ", ".join(str(row.line) for row in above[:6]) + ", …" * (len(above) > 6)
        table.notes.append(f"Passed over as titles or units: line{'s' * (len(above) > 1)} {lines}.")
    return table


def _width(rows: list[Row]) -> int:
    """That of most rows with a number in them. A row may stop before its last, empty cells."""
    sample = rows[:_SAMPLE]
    counted = [row for row in sample if any(map(is_number, row.cells))] or sample
    widths = Counter(len(row.cells) for row in counted)
    return max(widths, key=lambda size: (widths[size], size), default=0)


def _padded(row: Row, width: int) -> list[str]:
    return row.cells[:width] + [""] * (width - len(row.cells))


def _header_and_body(rows: list[Row], width: int, delimiter: str) -> tuple[Row | None, list[Row]]:
    sample = [_padded(row, width) for row in rows[-_SAMPLE:]]
    numeric = [k for k in range(width) if _is_numeric([cells[k] for cells in sample])]
    filled = sum(any(cells[k] for cells in sample) for k in range(width))

    def is_data(row: Row) -> bool:
        cells = _padded(row, width)
        found = [cells[k] for k in numeric if is_number(cells[k])]
        words = [cells[k] for k in numeric if not (is_number(cells[k]) or lacks_number(cells[k]))]
        return len(found) > len(words) and 2 * sum(map(bool, cells)) > filled

    first = next((position for position, row in enumerate(rows) if is_data(row)), None)
    if first is None:
        raise TableError("No column of this table holds numbers.")
    above = [row for row in rows[:first] if sum(map(bool, row.cells)) > 1]
    if delimiter in (" ", ALIGNED):  # any title has several cells here
        above = [row for row in above if width - 1 <= len(row.cells) <= width][::-1] or above[-1:]
    header = max(
        above, key=lambda row: len({c for c in row.cells if not lacks_number(c)}), default=None
    )
    if header is None and _is_header_of_numbers(rows[first:], width):
        return rows[first], rows[first + 1 :]
    # Under the header, only rows with no number at all are units rather than faulty data.
    start = first if header is None else rows.index(header) + 1
    while start < first and _is_units([_padded(rows[start], width)[k] for k in numeric]):
        start += 1
    if header is None and first and any(map(is_number, rows[first - 1].cells)):
        start -= 1
    if header and header is rows[first - 1] and _is_faulty_data(header, rows[first:], numeric):
        return None, rows[first - 1 :]
    return header, rows[start:]


def _is_units(cells: list[str]) -> bool:
    return not any(map(is_number, cells)) and not all(map(lacks_number, cells))


def _is_faulty_data(header: Row, body: list[Row], numeric: list[int]) -> bool:
    """A first row with a mistyped number: its label turns up again below."""
    if not any(is_number(cell) for k, cell in enumerate(header.cells) if k in numeric):
        return False
    return any(row.cells[-1] == header.cells[-1] for row in body)


def _is_header_of_numbers(rows: list[Row], width: int) -> bool:
    """As in "0,1,2" or "2019,2020,class": the other rows make classes, and this one is in none."""
    first, *rest = (folded(_padded(row, width)[-1]) for row in rows)
    classes = Counter(rest)
    counts_up = [cell for cell in rows[0].cells if cell][:2] in (["0", "1"], ["1", "2"])
    whole = all(cell.isdecimal() for cell in rows[0].cells[:-1] if cell)
    return (
        whole
        and (counts_up or not is_number(first))
        and not numbers.lacks_value(first)
        and first not in classes
        and len(classes) >= 2
        and min(classes.values()) >= 2
    )


def _names(header: Row, body: list[Row], width: int) -> list[str]:
    names = list(header.cells)
    names[0] = re.sub(r"^# +(?!of )", "", names[0])  # as NumPy writes it
    used = max(len(row.cells) - (row.cells[-1] == "") for row in body[:_SAMPLE])
    firsts = {row.cells[0] for row in body}
    if len(names) == used - 1 and len(firsts) == len(body) and not any("." in c for c in firsts):
        return ["", *names]  # R gives its row names no heading
    if len(names) < min(used, width):
        raise TableError(
            f"The header on line {header.line} has {len(names)} names, and the rows {width} cells. "
            "If commas are both separators and decimal marks, save the table with semicolons."
        )
    return names


def _columns(names: list[str], rows: list[list[str]]) -> list[Column]:
    columns: list[Column] = []
    taken: set[str] = set()
    for position, cells in enumerate(zip(*rows, strict=True)):
        if not any(cells):
            continue
        given = tidy_name(names[position]) if position < len(names) else ""
        name = given or f"column {len(columns) + 1}"
        while name in taken:
            name = f"{name[: _LONGEST_NAME - 10]} ({position + 1})"
        taken.add(name)
        column = Column(name, list(cells))
        column.is_index = _is_index(column, given, bool(names), not columns, len(rows[0]))
        columns.append(column)
    return columns


def _is_index(column: Column, heading: str, has_header: bool, is_first: bool, width: int) -> bool:
    cells = column.cells
    if not all(cell.isdecimal() for cell in cells if cell) or len(set(cells) - {""}) < sum(
        map(bool, cells)
    ):
        return False
    if _INDEX_NAME.fullmatch(folded(heading)) or heading.endswith(("Id", "ID")):
        return True
    if is_first and has_header and not heading:
        return True
    # A few rows can count up by chance, as in a textbook's example.
    counts = any(cells == [str(k + start) for k in range(len(cells))] for start in (0, 1))
    return is_first and counts and width > 3 and len(cells) >= (8 if heading else 4)
