"""Tables of plain cells that say what their columns are: Orange's, and the app's own export."""

import re
from collections import Counter

from svmviz.data.tables.grid import Heading, Row, padded
from svmviz.data.tables.numbers import readings

# The last columns of the app's own CSV export. They are results, and must not pass for features.
RESULT_COLUMNS = ("y", "alpha", "yf", "slack")
_EXPORT_ENDING = ["class", *RESULT_COLUMNS]
ORANGE_HEADER_ROWS = 3
_ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"}
_ORANGE_FLAG = re.compile(r"class|meta|ignore|weight|[cmiw]|\S+=\S*")


def is_export(names: list[str]) -> bool:
    """Whether these are the names in the header of one of the app's CSV exports."""
    given = [name for name in names if name]
    return given[-len(_EXPORT_ENDING) :] == _EXPORT_ENDING


def exported_columns(names: list[str], body: list[Row]) -> tuple[list[Heading], list[Row]]:
    """The coordinates and the label of an export, whose classes are declared with +1 first."""
    name_at = max(position for position, name in enumerate(names) if name == "class")
    sign_at = name_at + 1
    rows = [Row(row.line, padded(row, len(names))) for row in body]
    classes = tuple(_name_of(sign, rows, name_at) for sign in (1, -1))
    label, label_at = Heading("class", "label", classes), name_at
    if len({row.cells[name_at] for row in rows} - {""}) < 2:  # the names tell nothing apart
        label, label_at = Heading("y", "label"), sign_at
    headings = [*map(Heading, names[:name_at]), label]
    return headings, [Row(line, [*cells[:name_at], cells[label_at]]) for line, cells in rows]


def _name_of(sign: int, rows: list[Row], name_at: int) -> str:
    """The commonest name beside this sign, since the file may have been edited."""
    names = Counter(cells[name_at] for _, cells in rows if sign in readings(cells[name_at + 1]))
    return max(names, key=names.__getitem__, default="")


def orange_headings(rows: list[Row]) -> list[Heading] | None:
    """The columns, if the first three rows are their names, their types and their roles."""
    if len(rows) < ORANGE_HEADER_ROWS:
        return None
    header = rows[:ORANGE_HEADER_ROWS]
    width = max(len(row.cells) for row in header)
    names, types, roles = (padded(row, width) for row in header)
    # A discrete column may list its values in place of its type.
    are_types = all(kind in _ORANGE_TYPES or " " in kind or not kind for kind in types)
    are_roles = all(_ORANGE_FLAG.fullmatch(flag) for role in roles for flag in role.split())
    are_names = all(name for name, kind in zip(names, types, strict=True) if kind)
    if not (are_names and are_types and are_roles and _ORANGE_TYPES.intersection(types)):
        return None
    return [_orange_heading(name, role.split()) for name, role in zip(names, roles, strict=True)]


def _orange_heading(name: str, flags: list[str]) -> Heading:
    if {"class", "c"}.intersection(flags):
        return Heading(name, "label")
    if {"meta", "m", "ignore", "i", "weight", "w"}.intersection(flags):
        return Heading(name, "ignored")
    return Heading(name)
