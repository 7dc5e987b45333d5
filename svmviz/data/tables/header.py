"""Which row of a table is its header, where its data begins, and what its columns are called."""

import re
from collections import Counter
from typing import NamedTuple

from svmviz.data.tables.cells import Grid, Row
from svmviz.data.tables.limits import TableError
from svmviz.data.tables.numbers import (
    SAMPLE,
    folded,
    is_number,
    is_numeric,
    lacks_number,
    lacks_value,
)

_UNIT = re.compile(r"[(\[].*[)\]]|[kcmμn]?(m|g|s|l)[23]?|%|°\w?|units?|years?|days?|[$€£]|")


class Layout(NamedTuple):
    names: list[str]  # none if there is no header
    body: list[Row]
    width: int
    notes: list[str]


def padded(row: Row, width: int) -> list[str]:
    return row.cells[:width] + [""] * (width - len(row.cells))


def layout_of(grid: Grid) -> Layout:
    marked = {
        r.line for r in grid.rows if r.cells[0].startswith("#") and not lacks_value(r.cells[0])
    }
    # Names such as #1 and #2 are no comments.
    if sum(
        row.line in marked for row in grid.rows[-SAMPLE:] if any(map(is_number, row.cells))
    ) > 0.6 * len(grid.rows[-SAMPLE:]):
        marked = set()
    rows, comments = (
        [r for r in grid.rows if (r.line in marked) == side] for side in (False, True)
    )
    width = _width(rows)
    if len(rows) < 2 or width < 2:
        cause = "is empty" if not rows else "has one row" if width > 1 else "has one column"
        raise TableError(f"The table {cause}. It needs a row per point, with numbers and a label.")
    header, body, notes = _header_and_body(rows, width, grid.is_spaced)
    if above := [row.line for row in rows if row.line < body[0].line and row is not header]:
        notes.append(f"Passed over as titles or units: {line_list(above)}.")
    if lost := [r.line for r in comments if r.line > body[0].line and len(r.cells) >= width]:
        notes.append(f"Passed over as comments: {line_list(lost)}.")
    if header:
        names = _names(header, body, width, grid)
    else:
        names = _commented_names([r for r in comments if r.line < body[0].line], width, grid)
    return Layout(
        names, body, max(width, len(names)) if not grid.sheet else len(names) or width, notes
    )


def line_list(lines: list[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:6]))}" + ", …" * (
        len(lines) > 6
    )


def _width(rows: list[Row]) -> int:
    """That of most rows with a number in them. A row may stop before its last, empty cells."""
    sample = rows[:SAMPLE]
    counted = [row for row in sample if any(map(is_number, row.cells))] or sample
    widths = Counter(len(row.cells) for row in counted)
    return max(widths, key=lambda size: (widths[size], size), default=0)


def _header_and_body(
    rows: list[Row], width: int, is_spaced: bool
) -> tuple[Row | None, list[Row], list[str]]:
    sample = [padded(row, width) for row in rows[-SAMPLE:]]
    numeric = [k for k in range(width) if is_numeric([cells[k] for cells in sample])]
    filled = sum(any(cells[k] for cells in sample) for k in range(width))
    labels = {cells[-1] for cells in sample[len(sample) // 4 + 1 :]}

    def own(row: Row) -> list[str]:
        return [padded(row, width)[k] for k in numeric]

    def is_data(row: Row) -> bool:
        numbers = sum(map(is_number, own(row)))
        words = sum(not (is_number(cell) or lacks_number(cell)) for cell in own(row))
        # A first row that is mistyped or blank still has a label that turns up again.
        is_known = (
            len(row.cells) == width and row.cells[-1] in labels - {""} and (numbers or not words)
        )
        return bool(is_known) or (numbers > words and 2 * sum(map(bool, row.cells)) > filled)

    def promise(row: Row) -> tuple[int, bool, bool, int]:
        names = {cell for cell in row.cells if not lacks_number(cell) and not is_number(cell)}
        is_units = all(_UNIT.fullmatch(folded(cell)) for cell in own(row))
        return min(len(names), width), not is_units, len(row.cells) <= width, row.line

    first = next((position for position, row in enumerate(rows) if is_data(row)), None)
    if first is None or not numeric:
        raise TableError("No column of this table holds numbers.")
    above = [row for row in rows[:first] if sum(map(bool, row.cells)) > 1]
    if is_spaced:  # any title has several cells here
        above = [row for row in above if width - 1 <= len(row.cells) <= width][-1:] or above[-1:]
    header = max(above, key=promise, default=None)
    if header is None and _is_header_of_numbers(rows[first:], width):
        return rows[first], rows[first + 1 :], [f"Line {rows[first].line} is taken as the header."]
    # Under the header, only a row with words and no number is one of units.
    start = first if header is None else rows.index(header) + 1
    while (
        start < first
        and not any(map(is_number, own(rows[start])))
        and not all(map(lacks_number, own(rows[start])))
    ):
        start += 1
    return header, rows[start:], []


def _is_header_of_numbers(rows: list[Row], width: int) -> bool:
    """As in pandas' own "0,1,2", or in "2019,2020,class"."""
    cells = rows[0].cells
    names = cells[1:] if cells[0] == "" else cells
    counts_up = len(names) > 1 and names == [str(k) for k in range(len(names))]
    has_decimals = any(re.search(r"\d[.,]\d", cell) for row in rows[1:SAMPLE] for cell in row.cells)
    if counts_up and (cells[0] == "" or (has_decimals and len(names) > 2)):
        return len(rows) > 2
    first, *rest = (folded(padded(row, width)[-1]) for row in rows)
    classes = Counter(rest)
    is_in_no_class = first not in classes and len(classes) >= 2 and min(classes.values()) >= 2
    return is_in_no_class and not lacks_value(first) and (counts_up or not is_number(first))


def _commented_names(comments: list[Row], width: int, grid: Grid) -> list[str]:
    """NumPy writes its header as a comment, and a column of row numbers is often headed #."""
    for cells in [row.cells for row in comments[-1:] if not any(map(is_number, row.cells))]:
        if cells[0] == "#" and len(cells) == width + 1:
            return cells[1:]
        if len(cells) == width and not (cells[0] == "#" and grid.is_spaced):
            return [re.sub(r"^#(?! of ) *(?=.)", "", cells[0]), *cells[1:]]
    return []


def _names(header: Row, body: list[Row], width: int, grid: Grid) -> list[str]:
    names, sample = header.cells, body[:SAMPLE]
    used = min(width, max(len(row.cells) - (row.cells[-1] == "") for row in sample))
    if len(names) == used - 1 and not grid.sheet and _has_row_names(sample, grid):
        return ["", *names]  # R and pandas give them no heading
    if grid.sheet:
        return names + [""] * (used - len(names))
    if len(names) < used or (
        grid.is_spaced and len(names) > used - (grid.is_indented and header.line == 1)
    ):
        advice = "If commas are both separators and decimal marks, save it with semicolons."
        if grid.is_spaced:
            advice = "A name or a label that holds a space needs quotes."
        raise TableError(
            f"The header on line {header.line} has {len(names)} names, and the rows {width} cells. "
            + advice
        )
    return names


def _has_row_names(rows: list[Row], grid: Grid) -> bool:
    firsts = [row.cells[0] for row in rows]
    if len(set(firsts)) < len(firsts):
        return False
    if grid.quotes_first or not any(map(is_number, firsts)):
        return True
    # The extra cell may as well be the second word of a label.
    two_words = grid.is_spaced and not any(is_number(c) for row in rows for c in row.cells[-2:])
    counts_up = any(firsts == [str(k + start) for k in range(len(rows))] for start in (0, 1))
    return counts_up or (all(map(str.isdecimal, firsts)) and not two_words)
