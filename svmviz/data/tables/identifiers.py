"""Columns that number the rows. As features they would give a fit that means nothing."""

import re
from itertools import pairwise

from svmviz.data.tables.numbers import SAMPLE, folded

_INDEX_NAME = re.compile(
    r"(.*[ _.])?id|index|idx|no|nr|#|obs|observation|row ?(names?)?"
    r"|unnamed: [\d.]+|\.{3}\d+|level_0"  # what pandas and readr call a column with no name
)
_COORDINATE_NAME = re.compile(r"[xyz]|(x|f|v|feature|var)[ _]?\d+")
_WHOLE = re.compile(r"(\d{1,18})\d*(?:[.,]0*)?")
# Fewer rows than these often count up by chance.
_ROWS_UNDER_A_NAME, _ROWS_WITH_NO_HEADER, _ROWS_UNDER_A_COORDINATE = 3, 4, 8
_SMALLEST_CODE = 100


def has_index_name(name: str, cells: list[str]) -> bool:
    """Whether these are whole numbers under a name such as "id" or "Obs."."""
    is_named = _INDEX_NAME.fullmatch(folded(name).rstrip(".:")) or name.endswith(("Id", "ID"))
    return bool(is_named) and 2 * len(_whole_numbers(cells)) > len(cells[:SAMPLE])


def is_leading_index(
    name: str | None, cells: list[str], *, follows_index: bool, columns_after: int
) -> bool:
    """Whether a column that stands first, or after an index, only numbers the rows.

    `name` is None in a table with no header, and "" where the header leaves it out.
    """
    whole = _whole_numbers(cells)
    if 2 * len(whole) <= len(cells[:SAMPLE]):
        return False
    if name == "":
        return True
    # R reads an old index back as X, and writes a new one before it.
    if follows_index and name in ("X", "X.1") and whole == sorted(set(whole)):
        return True
    if name is None:
        fewest_rows = _ROWS_WITH_NO_HEADER
    elif _COORDINATE_NAME.fullmatch(folded(name)):
        fewest_rows = _ROWS_UNDER_A_COORDINATE
    else:
        fewest_rows = _ROWS_UNDER_A_NAME
    leaves_two_features_and_a_label = columns_after >= 3
    return (
        _counts_up(cells)
        and whole[0] in (0, 1)
        and len(cells) >= fewest_rows
        and leaves_two_features_and_a_label
    )


def resembles_identifier(name: str, cells: list[str], *, is_first: bool, columns: int) -> bool:
    """Whether a column may be an identifier, though that is too unsure to leave it out.

    It counts up, or it is the first of four columns or more and holds codes that hardly repeat.
    """
    if _COORDINATE_NAME.fullmatch(folded(name)) or len(cells) < _ROWS_UNDER_A_NAME:
        return False
    if _counts_up(cells):
        return True
    codes = {number for number in _whole_numbers(cells) if number >= _SMALLEST_CODE}
    return is_first and columns >= 4 and len(codes) >= 0.9 * len(cells[:SAMPLE])


def _whole_numbers(cells: list[str]) -> list[int]:
    return [int(found[1]) for cell in cells[:SAMPLE] if (found := _WHOLE.fullmatch(cell))]


def _counts_up(cells: list[str]) -> bool:
    whole = _whole_numbers(cells)
    return len(whole) == len(cells[:SAMPLE]) and all(b == a + 1 for a, b in pairwise(whole))
