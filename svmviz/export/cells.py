"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"'*[=+\-@]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def as_text(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    # Where the list separator is a semicolon, a spreadsheet would start a new cell after one.
    name = re.sub(r";(?=[\s\"]*[=+\-@])", "；", " ".join(name.split()))
    return f"'{name}" if _FORMULA.match(name) and not _NUMBER.fullmatch(name) else name


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return "\ufeff" + text.getvalue()  # without the mark, Excel does not read UTF-8
