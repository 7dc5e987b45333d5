"""From the bytes of a file to rows of text: delimited, aligned, libsvm's, or an xlsx sheet."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from svmviz.data.tables import limits
from svmviz.data.tables.limits import TableError, check_shape, listed, quoted
from svmviz.data.tables.numbers import Stored, is_number, unit_of
from svmviz.svm.budget import Undecided, check_room, check_time

ALIGNED = "  "  # two spaces or more, so that a name may hold one
_DELIMITERS = ("\t", ";", ",", "|", ALIGNED, " ")
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 60, 100_000
_RULE = re.compile(r"[-=_*~+|: ]{3,}|```.*|sep=.")
_SPARSE = re.compile(r"[+-]?[\d.]+(?:\s+(?:qid|\d+):[^\s:]+)*")
_PACKED = {b"\xd0\xcf": "an old or protected Excel file", b"%P": "a PDF", b"\x1f\x8b": "compressed"}


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class Grid:
    rows: list[Row]
    delimiter: str = ""
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    quotes_first: bool = False  # as R does with its row names
    is_indented: bool = False  # the first line starts past the first column

    @property
    def is_spaced(self) -> bool:
        return self.delimiter in (" ", ALIGNED)


def read_cells(content: bytes, sheet: str | None = None) -> Grid:
    if len(content) > limits.MAX_BYTES:
        raise TableError(f"The file is larger than {limits.MAX_BYTES // 10**6} MB, the limit.")
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content, sheet)
    from bs4 import UnicodeDammit  # slow to import

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        kind = _PACKED.get(content[:2], "not text")
        raise TableError(f"This file is {kind}. Save the table as xlsx, or as CSV in UTF-8.")
    if text.lstrip().startswith(("{", "[[", "[{", "<?", "<!", "<html")):
        raise TableError("This is JSON or markup, not a table. Save it as CSV or xlsx.")
    if declared := re.search(r"(?im)^@data\s*?$", text):  # ARFF and KEEL name their columns above
        names = re.findall(r"(?im)^@attribute\s+('.*?'|[^\s{]+)", text[: declared.start()])
        head = Row(0, [name.strip("'") for name in names])
        before = "\n" * text.count("\n", 0, declared.end())
        data = _split(before + re.sub(r"(?m)^%.*", "", text[declared.end() :]), ",")
        return Grid(_kept(chain([head], data)), ",")
    written = (line for line in _lines(text) if line.strip())
    sample = list(islice(written, _SAMPLE_LINES))
    bare = [entry for line in sample if (entry := line.partition("#")[0].strip())]
    sparse = [entry for entry in bare if _SPARSE.fullmatch(entry)]
    if 2 * len(sparse) > len(bare) and any(":" in entry for entry in sparse):
        return Grid(_sparse(text))
    start = "".join(sample)[:_SAMPLE_CHARACTERS]
    delimiter = max(_DELIMITERS, key=lambda candidate: _fitness(start, candidate))
    rows = _kept(_split(text, delimiter))
    swallowed = re.compile(rf"\n.*\d{re.escape(delimiter)}")
    if '"' in text and (torn := [r.line for r in rows if any(map(swallowed.search, r.cells))]):
        raise TableError(f"Line {torn[0]} opens a quote that runs on into the rows below.")
    first, last = (sample[0], sample[-1]) if sample else ("", " ")
    first_column_end = len(last) - len(last.lstrip()) + len((last.split() or [""])[0])
    is_indented = len(first) - len(first.lstrip(" ")) > first_column_end
    return Grid(rows, delimiter, quotes_first=last.startswith('"'), is_indented=is_indented)


def _lines(text: str) -> Iterator[str]:
    return io.StringIO(text, newline=None)


def _split(text: str, delimiter: str) -> Iterator[Row]:
    lines: Iterable[str] = _lines(text)
    if delimiter in (" ", ALIGNED):
        gap = re.compile(r"\s+" if delimiter == " " else r"\s{2,}|\t")
        delimiter = " " if delimiter == " " else "\t"
        lines = (gap.sub(delimiter, line.strip()) + "\n" for line in lines)
    elif delimiter == "|":
        lines = (line.strip().strip("|") + "\n" for line in lines)
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise TableError(f"Line {line} has a quote that never closes, or a huge cell.") from None


def _fitness(text: str, delimiter: str) -> tuple[float, int]:
    """How well a delimiter gives rows of one width with numbers in them."""
    try:
        rows = [row.cells for row in _split(text, delimiter) if any(row.cells)]
        rows = [cells for cells in rows if not cells[0].startswith("#")] or rows
    except TableError:
        return 0, 0
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0, 0
    width = max(widths, key=lambda size: widths[size])
    even = [[cell.strip() for cell in cells[:50]] for cells in rows if len(cells) == width]
    # A cell that still holds a delimiter beside a digit was probably cut in the wrong place.
    torn = re.compile(r"\d\s*[;\t]|[;\t]\s*-?\d|^[,;|]|[,;|]$|\d,[^\d ]|^-?[\d.,]+ +-?[\d.,]+")
    score = 0.0
    for cells in even:
        numbers = [is_number(cell) for cell in cells]
        wrong = sum(
            bool(unit_of(cell) and delimiter != "\t" and width == 2)
            if number
            else bool(torn.search(cell))
            for cell, number in zip(cells, numbers, strict=True)
        )
        score += any(numbers) * 0.25**wrong
    # The header may lack a name for the row names.
    return score, len(even) + (len(rows[0]) == width - 1 > 1)


def _kept(rows: Iterable[Row]) -> list[Row]:
    """Without empty rows and ruled lines. Stops as soon as a limit is passed."""
    kept, widest = [], 0
    for line, raw in rows:
        check_time()
        cells = [cell if isinstance(cell, Stored) else cell.strip() for cell in raw]
        if (joined := "".join(cells)) and not _RULE.fullmatch(joined) and joined != "sep=":
            widest = max(widest, len(cells))
            kept.append(Row(line, cells))
            check_shape(len(kept), widest, limits.SPARE)
    return kept


def _sparse(text: str) -> list[Row]:
    """libsvm's "label index:value …", where a feature that is left out is 0."""
    parsed: list[tuple[int, str, dict[int, str]]] = []
    first, last = 1, 1
    for line, written in enumerate(_lines(text), start=1):
        if not (entry := written.partition("#")[0].strip()):
            continue
        if not _SPARSE.fullmatch(entry):
            raise TableError(f"Line {line} is not of the form “label 1:value 2:value”.")
        check_time()
        label, *items = entry.split()
        pairs = [item.split(":") for item in items if not item.startswith("qid")]
        values = {int(index[:12]): value for index, value in pairs}
        if len(values) < len(pairs):
            raise TableError(f"Line {line} gives one feature two values.")
        first, last = min([first, *values]), max([last, *values])
        parsed.append((line, label, values))
        check_shape(len(parsed), last - first + 2)
    features = range(first, last + 1)
    return [
        Row(0, [*(f"feature {index}" for index in features), "label"]),
        *(Row(n, [*(values.get(i, "0") for i in features), label]) for n, label, values in parsed),
    ]


def _workbook(content: bytes, wanted: str | None) -> Grid:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter
            return _sheet(content, wanted)
    except (TableError, Undecided):
        raise
    except Exception:  # a damaged workbook can fail in any part of the library
        raise TableError(
            "This file is damaged, or is not an xlsx workbook. Save the table as xlsx or CSV."
        ) from None


def _sheet(content: bytes, wanted: str | None) -> Grid:
    import openpyxl  # slow to import

    parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
    if (unpacked := sum(part.file_size for part in parts)) > limits.MAX_UNPACKED_BYTES:
        most = limits.MAX_UNPACKED_BYTES // 10**6
        raise TableError(f"The workbook unpacks to more than {most} MB, which is the limit.")
    # Loading cannot be interrupted, so a large workbook needs the room that a job has.
    check_room(min(10 * unpacked, limits.MAX_UNPACKED_BYTES // 2))
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if wanted is not None and wanted not in names:
        raise TableError(f"There is no sheet {quoted(wanted)}. There are {listed(names)}.")
    for name in names if wanted is None else [wanted]:
        book[name].reset_dimensions()  # the stated size is often wrong
        rows = _kept(
            Row(line, _texts(values)) for line, values in enumerate(book[name].values, start=1)
        )
        # A cover sheet has words, and hardly a number.
        if (
            wanted
            or sum(len(row.cells) > 1 and any(map(is_number, row.cells)) for row in rows[:60]) > 1
        ):
            return Grid(rows, sheet=name, sheets=names)
    raise TableError("No sheet of this workbook holds a table of numbers.")


def _texts(values: tuple[object, ...]) -> list[str]:
    last = max((k for k, value in enumerate(values) if value is not None), default=-1)
    # Excel shows 15 digits, and what lies past them is rounding.
    return [
        Stored(f"{value:.15g}") if isinstance(value, float) else "" if value is None else str(value)
        for value in values[: last + 1]
    ]
