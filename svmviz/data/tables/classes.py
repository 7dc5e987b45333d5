"""The classes in a label column, and which of them are +1 and −1."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import TypeAlias

from svmviz.data.tables.limits import TableError, listed, quoted
from svmviz.data.tables.numbers import folded, lacks_value, readings, unit_of
from svmviz.data.tables.table import Column, tidy_name

Key: TypeAlias = float | str
REST = "the rest"
_YES = {"true", "t", "yes", "y", "+", "positive", "pos", "plus", "wahr", "ja", "vrai", "oui"}
_NO = {"false", "f", "no", "n", "-", "negative", "neg", "minus", "falsch", "nein", "faux", "non"}


@dataclass(frozen=True)
class Class:
    key: Key
    name: str
    rows: list[int]


def key_of(cell: str) -> Key:
    """1, +1 and 1.0 are one class, and so are "Cat" and " cat"."""
    point, comma = readings(cell)
    number = comma if point is None else point
    return folded(tidy_name(cell)) if number is None or unit_of(cell) else number


def classes_of(column: Column) -> list[Class]:
    """In an order that does not depend on the rows', with the likeliest +1 first."""
    keys = {cell: key_of(cell) for cell in set(column.cells) if not lacks_value(cell)}
    rows: dict[Key, list[int]] = defaultdict(list)
    for row, cell in enumerate(column.cells):
        if cell in keys:
            rows[keys[cell]].append(row)
    signs = set(rows) == {1, -1}

    def name(key: Key) -> str:
        if isinstance(key, float):
            return f"{key:{'+' * signs}.15g}".replace("-", "−")
        return Counter(tidy_name(column.cells[row]) for row in rows[key]).most_common(1)[0][0]

    def rank(key: Key) -> tuple[int, float, str]:
        if isinstance(key, float):
            return 0, -key, ""
        # "F" against "M" is no yes and no.
        return 1, (key in _NO and len(key) > 1) - (key in _YES), key

    return [Class(key, name(key), rows[key]) for key in sorted(rows, key=rank)]


def two_sides(
    column: Column, positive: str | None, negative: str | None
) -> tuple[list[Class], list[Class]]:
    """The classes that are +1 and those that are −1. A side that is not named takes the rest."""
    classes = classes_of(column)
    names = listed([one.name for one in classes])

    def find(wanted: str) -> list[Class]:
        if found := [one for one in classes if one.key == key_of(wanted.strip())]:
            return found
        raise TableError(f"{quoted(column.name)} has no value {quoted(wanted)}. It has {names}.")

    if len(classes) < 2:
        holds = f"only {names}" if classes else "no labels"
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
    plus, minus = (None if wanted is None else find(wanted) for wanted in (positive, negative))
    if plus == minus:
        raise TableError("The positive and the negative class must differ.")
    rest = [one for one in classes if one not in (plus or minus or [])]
    return plus or rest, minus or rest


class SeveralClasses(TableError):
    """The user must say which classes to separate."""


def side_name(side: list[Class]) -> str:
    return side[0].name if len(side) == 1 else REST
