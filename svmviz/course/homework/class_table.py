"""A class list or a gradebook, as cells. They stay to the letter, since a gradebook goes back."""

import codecs
import csv
import io
from collections import Counter
from dataclasses import dataclass
from functools import partial

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from svmviz.data.tables.confinement import Confine
from svmviz.data.tables.grid import Row, padded
from svmviz.data.tables.limits import MAX_BYTES, TableError

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class ClassTable:
    rows: list[Row]  # all of one width, and none of them empty
    separator: str = ","
    has_byte_order_mark: bool = False
    assumed_encoding: str = ""  # if the text is not Unicode
    ends_within_a_row: bool = False


def read_class_table(content: bytes, separators: str, confine: Confine) -> ClassTable:
    """A workbook's first sheet, or text. Of separators that fit equally, the first is taken.

    Raises TableError.
    """
    if len(content) > MAX_BYTES:
        raise TableError(f"It is larger than {MAX_BYTES // 10**6} MB, the limit.")
    if content.startswith(_WORKBOOKS):
        return ClassTable(_evened(confine(partial(_first_sheet, content))))
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text:
        raise TableError("It is neither text nor a workbook. Save it as CSV.")
    separator = max(separators, key=partial(_even_rows, text))
    rows = _split(text, separator, is_strict=True)
    is_last_row_short = bool(rows) and len(rows[-1].cells) < len(rows[0].cells)
    return ClassTable(
        _evened(rows),
        separator,
        has_byte_order_mark=content.startswith(codecs.BOM_UTF8),
        assumed_encoding="" if encoding.startswith("utf") else encoding,
        ends_within_a_row=is_last_row_short and not text.endswith(("\r", "\n")),
    )


def _first_sheet(content: bytes) -> list[Row]:
    try:
        sheet = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0)
    except CalamineError:
        raise TableError("It is no workbook, or is damaged. Save it as CSV.") from None
    return [
        Row(line, [f"{one:.15g}" if isinstance(one, float) else str(one) for one in values])
        for line, values in enumerate(sheet.to_python(skip_empty_area=False), start=1)
    ]


def _split(text: str, separator: str, *, is_strict: bool = False) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=is_strict)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise TableError(f"Line {line} has a quote that does not close its cell.") from None
    return rows


def _even_rows(text: str, separator: str) -> int:
    """How many rows this separator cuts into one and the same number of cells."""
    widths = Counter(len(row.cells) for row in _split(text, separator) if len(row.cells) > 1)
    return max(widths.values(), default=0)


def _evened(rows: list[Row]) -> list[Row]:
    """Without empty rows, empty columns at the end, and Excel's line that names the separator."""
    rows = [row for row in rows if "".join(row.cells).strip() and row.cells[0][:4] != "sep="]
    width = max((k for row in rows for k, cell in enumerate(row.cells, 1) if cell), default=0)
    return [Row(row.line, padded(row, width)) for row in rows]
