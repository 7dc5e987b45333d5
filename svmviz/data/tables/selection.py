"""A two-class problem picked out of a table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmviz.data.tables.classes import Class, classes_of, key_of, side_name, two_sides
from svmviz.data.tables.header import line_list
from svmviz.data.tables.limits import TableError, listed, quoted
from svmviz.data.tables.numbers import lacks_value
from svmviz.data.tables.table import Column, Table, tidy_name
from svmviz.svm.arithmetic import Floats


@dataclass
class Selection:
    X: Floats
    y: Floats
    features: list[str]
    classes: tuple[str, str]  # +1 first
    lines: list[int]  # of the file, for each point
    notes: list[str]  # what was left out, and why


def feature_columns(table: Table, label: Column) -> list[Column]:
    return [c for c in table.columns if c.is_numeric and not c.is_index and c is not label]


def exported_positive(table: Table, label: Column) -> str | None:
    """The class that an export marks as +1."""
    if table.signs is None or label is not table.columns[-1] or len(classes_of(label)) != 2:
        return None
    pairs = zip(label.cells, table.signs.cells, strict=True)
    return next((tidy_name(name) for name, sign in pairs if key_of(sign) == 1), None)


def select(
    table: Table,
    features: Sequence[str] | None = None,
    label: str | None = None,
    positive: str | None = None,
    negative: str | None = None,
) -> Selection:
    """By default the last column is the label, and the other numeric ones are the features."""
    labels = table.columns[-1] if label is None else table.column(label)
    if table.signs and label is None and len(classes_of(labels)) < 2:
        table.columns[-1] = labels = table.signs  # the names of the classes tell them apart no more
    if positive is None and negative is None:
        positive = exported_positive(table, labels)
    plus, minus = two_sides(labels, positive, negative)
    chosen = _features(table, features, labels)
    rows = sorted(row for one in plus + minus for row in one.rows)
    X = np.column_stack([table.values(column, rows) for column in chosen])
    y = np.where(np.isin(rows, [row for one in plus for row in one.rows]), 1.0, -1.0)
    whole = ~np.isnan(X).any(axis=1)
    for side, sign in ((plus, 1), (minus, -1)):
        _check_some_remain(side, X[y == sign], chosen)
    lines = np.array(table.lines)
    unlabelled = [row for row, cell in enumerate(labels.cells) if lacks_value(cell)]
    notes = [*table.notes, *_missing_note(sorted([*lines[unlabelled], *lines[rows][~whole]]))]
    if others := len(table.lines) - len(rows) - len(unlabelled):
        notes.append(f"{_rows(others)} of other classes left out.")
    unused = [c.name for c in table.columns if c not in chosen and c is not labels]
    if features is None and unused:
        notes.append(f"Not used, being text or a row index: {listed(unused)}.")
    names = [column.name for column in chosen]
    classes = (side_name(plus), side_name(minus))
    return Selection(X[whole], y[whole], names, classes, lines[rows][whole].tolist(), notes)


def _features(table: Table, names: Sequence[str] | None, labels: Column) -> list[Column]:
    chosen = feature_columns(table, labels) if names is None else list(map(table.column, names))
    if not chosen:
        raise TableError(f"Apart from the label {quoted(labels.name)}, no column holds numbers.")
    if labels in chosen:
        raise TableError(f"{quoted(labels.name)} cannot be both the label and a feature.")
    if twice := [column.name for k, column in enumerate(chosen) if column in chosen[:k]]:
        raise TableError(f"The feature {quoted(twice[0])} is chosen twice.")
    return chosen


def _check_some_remain(side: list[Class], X: Floats, columns: list[Column]) -> None:
    if np.isnan(X).any(axis=1).all():
        emptiest = columns[int(np.isnan(X).sum(axis=0).argmax())]
        raise TableError(
            f"Every row of {quoted(side_name(side))} lacks a value, most often in "
            f"{quoted(emptiest.name)}. Choose other features."
        )


def _rows(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"


def _missing_note(lines: list[int]) -> list[str]:
    return [f"{_rows(len(lines))} with a missing value left out ({line_list(lines)})."] * bool(
        lines
    )
