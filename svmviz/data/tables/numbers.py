"""Numbers as spreadsheets write them, with a point or a comma as the decimal mark."""

import re
import unicodedata
from typing import Literal, TypeAlias

Mark: TypeAlias = Literal[".", ","]
# What a cell means if the mark is a point, and if it is a comma.
Readings: TypeAlias = tuple[float | None, float | None]

SAMPLE = 200  # cells or rows, by which the rest are judged
_NO_VALUE = {"", ".", "na", "n/a", "n.a.", "nan", "<na>", "null", "?", "#n/a", "#nv"}
# As labels these are ordinary: "none" against "mild", or − against +.
_NO_NUMBER = {"none", "-", "--", "—", "missing"}
_SPREADSHEET_ERROR = re.compile(r"#[a-z/0]+[!?]")
_PLAIN = re.compile(r"[+-]?(?:\d+(?:\.\d{0,2}|\.\d{4,})?|0?\.\d+)", re.ASCII)
_UNIT = re.compile(r"^[$€£¥] ?|(?<=\d)(?: ?[$€£¥%°]\w?| [^\W\d][\w/]{0,5})$")
_SIGNS = str.maketrans("−–’", "--'")


class Stored(str):
    """A number that a workbook holds as one, so that it has one reading."""


def _grammar(mark: str, separator: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{separator} ']\d{{3}})+"
    digits = rf"(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[+-]?(?:{digits})(?:e[+-]?\d+)?", re.ASCII)


_POINT, _COMMA = _grammar(".", ","), _grammar(",", ".")
_AS_POINT, _AS_COMMA = str.maketrans("", "", ", '"), str.maketrans(",", ".", ". '")


def folded(cell: str) -> str:
    """Without the differences of case, width and spacing that people do not mean."""
    return " ".join(unicodedata.normalize("NFKC", cell).translate(_SIGNS).casefold().split())


def lacks_value(cell: str) -> bool:
    text = folded(cell)
    return text in _NO_VALUE or bool(_SPREADSHEET_ERROR.fullmatch(text))


def lacks_number(cell: str) -> bool:
    return lacks_value(cell) or folded(cell) in _NO_NUMBER


def unit_of(cell: str) -> str:
    """As in "5.1 cm", "12%" and "$3"."""
    found = None if cell[-1:].isdigit() and cell[0] not in "$€£¥" else _UNIT.search(folded(cell))
    return found[0].strip() if found else ""


def readings(cell: str) -> Readings:
    if isinstance(cell, Stored):
        return float(cell), float(cell)
    if _PLAIN.fullmatch(cell):
        return float(cell), None if "." in cell else float(cell)
    text = _UNIT.sub("", folded(cell), count=1)
    return (
        float(text.translate(_AS_POINT)) if _POINT.fullmatch(text) else None,
        float(text.translate(_AS_COMMA)) if _COMMA.fullmatch(text) else None,
    )


def is_number(cell: str) -> bool:
    return readings(cell) != (None, None)


def is_numeric(cells: list[str]) -> bool:
    """Whether these are mostly numbers. A few mistyped ones must not hide a column."""
    sample = cells[:: 1 + len(cells) // SAMPLE]
    present = [cell for cell in sample if not lacks_number(cell)] or [c for c in cells if c][
        :SAMPLE
    ]
    return 2 * sum(map(is_number, present)) >= len(present) > 0


def evident_mark(cells: list[str]) -> set[Mark]:
    """The marks that some cell can only be read with."""
    marks: set[Mark] = set()
    for point, comma in map(readings, cells):
        if (point is None) != (comma is None):
            marks.add("," if point is None else ".")
    return marks
