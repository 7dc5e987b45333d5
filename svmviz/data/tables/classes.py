"""The classes in a label column, and which of them are +1 and −1."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import TypeAlias

from svmviz.data.tables.limits import TableError, listed, quoted
from svmviz.data.tables.numbers import folded, is_bracketed, lacks_value, readings, unit_of
from svmviz.data.tables.table import DataColumn, tidy_name

Key: TypeAlias = float | str
REST = "the rest"
_YES = {"true", "t", "yes", "y", "+", "positive", "pos", "plus", "wahr", "ja", "vrai", "oui"}
# Without "f" and "n", which may as well be female or north. Against "t" and "y" they lose anyway.
_NO = {"false", "no", "-", "negative", "neg", "minus", "falsch", "nein", "faux", "non"}
_IN_QUOTES = re.compile(r"b?'(.+)'")  # as Python prints text and bytes


class SeveralClasses(TableError):
    """The user must say which classes to separate."""


@dataclass(frozen=True)
class Class:
    """The rows that have one label."""

    key: Key
    name: str
    rows: list[int]


def key_of(cell: str) -> Key:
    """What a label means: 1, +1 and 1.0 are one class, and so are Cat, cat and 'cat'."""
    text = _unquoted(cell)
    point, comma = readings(text)
    number = comma if point is None else point
    if number is None or unit_of(text) or is_bracketed(text):
        return folded(tidy_name(text))
    return number


def _unquoted(cell: str) -> str:
    found = _IN_QUOTES.fullmatch(cell)
    return found[1] if found else cell


def classes_of(column: DataColumn) -> list[Class]:
    """The classes, with the likeliest +1 first. A row with no label is in none of them."""
    keys = _keys(column)
    rows: dict[Key, list[int]] = defaultdict(list)
    for row, cell in enumerate(column.cells):
        if cell in keys:
            rows[keys[cell]].append(row)
    declared = {keys[cell]: tidy_name(cell) for cell in column.heading.classes if cell in keys}
    number_format = "+.15g" if set(rows) == {1, -1} else ".15g"

    def name(key: Key) -> str:
        if key in declared:
            return declared[key]
        if isinstance(key, float):
            return format(key, number_format).replace("-", "−")
        spellings = Counter(column.cells[row] for row in rows[key])
        return tidy_name(_unquoted(spellings.most_common(1)[0][0]))

    positive = keys.get(column.positive_class or "")
    ordered = sorted(rows, key=lambda key: (key != positive, _rank(key)))
    return [Class(key, name(key), rows[key]) for key in ordered]


def _keys(column: DataColumn) -> dict[str, Key]:
    """The class of each distinct cell that has one."""
    keys = {cell: key_of(cell) for cell in set(column.cells) if not lacks_value(cell)}
    declared = set(column.heading.classes).intersection(column.cells) - {""}
    # A declared class stays one even if it is called NA, or differs from another only in case.
    sharing = Counter(keys.get(cell) for cell in declared)
    for cell in declared:
        if cell not in keys or sharing[keys[cell]] > 1:
            keys[cell] = cell
    return keys


def _rank(key: Key) -> tuple[int, float, str]:
    """Numbers from the largest, then words for yes, other words, and words for no."""
    if isinstance(key, float):
        return 0, -key, ""
    if key in _YES:
        return 1, 0, key
    if key in _NO:
        return 3, 0, key
    return 2, 0, key


def two_sides(
    column: DataColumn, positive: str | None, negative: str | None
) -> tuple[list[Class], list[Class]]:
    """The classes that are +1 and those that are −1. A side that is not named takes the rest.

    Raises SeveralClasses if neither is named and there are more than two, and TableError if there
    are fewer, or a name is not among them.
    """
    classes = classes_of(column)
    names = listed([one.name for one in classes])

    def find(wanted: str) -> list[Class]:
        by_name = [one for one in classes if one.name == wanted]
        by_meaning = [one for one in classes if one.key == key_of(wanted.strip())]
        if by_name or by_meaning:
            return (by_name or by_meaning)[:1]
        raise TableError(f"{quoted(column.name)} has no value {quoted(wanted)}. It has {names}.")

    if len(classes) < 2:
        holds = f"only {names}" if classes else "no labels"
        if missing := sorted({cell for cell in set(column.cells) if cell and lacks_value(cell)}):
            holds += f" ({listed(missing)} marks a missing value)"
        raise TableError(
            f"The label column {quoted(column.name)} holds {holds}. It needs two classes."
        )
    if positive is None and negative is None:
        if len(classes) > 2:
            raise SeveralClasses(
                f"The label column {quoted(column.name)} has {len(classes):,} values: {names}. "
                "Choose the positive class, or another label column."
            )
        return classes[:1], classes[1:]
    plus = [] if positive is None else find(positive)
    minus = [] if negative is None else find(negative)
    if plus == minus:
        raise TableError("The positive and the negative class must differ.")
    rest = [one for one in classes if one not in plus + minus]
    return plus or rest, minus or rest


def every_class(column: DataColumn, most: int) -> list[Class]:
    """All the classes: in the order that the file declares, or else numbers and then words, rising.

    Raises TableError if there are more than `most`.
    """
    classes = classes_of(column)
    if len(classes) > most:
        raise TableError(
            f"The label column {quoted(column.name)} has {len(classes):,} classes, and the board "
            f"takes at most {most}. Keep two of them, or choose another label column."
        )
    declared = [tidy_name(name) for name in column.heading.classes]

    def place(one: Class) -> tuple[int, bool, Key]:
        position = declared.index(one.name) if one.name in declared else len(declared)
        return position, isinstance(one.key, str), one.key

    return sorted(classes, key=place)


def side_name(side: list[Class]) -> str:
    """The name of the one class on this side, or "the rest" for several."""
    return side[0].name if len(side) == 1 else REST
