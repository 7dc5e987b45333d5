"""What the import dialog shows of a table: a preview, the choices, and their points."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from pydantic import Field, NonNegativeInt

from svmviz.data.examples import MAX_SEED
from svmviz.data.points import PointSet
from svmviz.data.tables.classes import classes_of
from svmviz.data.tables.limits import TableError, UnclearDecimalMark, quoted
from svmviz.data.tables.numbers import Mark, folded
from svmviz.data.tables.plane import principal_components, subsample
from svmviz.data.tables.selection import exported_positive, feature_columns, select
from svmviz.data.tables.table import Column, Table, read_table
from svmviz.scene.scene import MAX_COORDINATE, MAX_POINTS, MIN_COORDINATE, Data, Value

REST = -1
_ROWS_SHOWN, _MOST_CLASSES = 5, 200
_LABEL_NAMES = ("label", "class", "target", "species", "outcome")


class Choices(Value):
    """Columns and classes by their positions. None leaves one to its default."""

    limit: int = Field(ge=2, le=MAX_POINTS)  # the lesson's
    seed: int = Field(default=0, ge=0, le=MAX_SEED)
    sheet: str | None = None
    mark: Mark | None = None
    axes: Literal["columns", "components", "standardised components"] = "columns"
    across: NonNegativeInt | None = None
    up: NonNegativeInt | None = None
    label: NonNegativeInt | None = None
    positive: NonNegativeInt | None = None
    negative: int | None = Field(default=None, ge=REST)


@dataclass
class Preview:
    choices: Choices
    sheets: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    numeric: list[int] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    row_count: int = 0
    classes: list[tuple[str, int]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    point_count: int = 0
    data: Data | None = None  # all the points, if a scene can hold them
    sample: Data | None = None  # where the lesson cannot
    error: str | None = None
    asks_mark: bool = False


def preview(content: bytes, choices: Choices) -> Preview:
    shown = Preview(choices, asks_mark=choices.mark is not None)
    try:
        table = read_table(content, choices.sheet, choices.mark)
        _describe(table, shown)
        _place(_points(table, shown), shown)
    except TableError as error:
        shown.error = str(error)
        shown.asks_mark |= isinstance(error, UnclearDecimalMark)
    return shown


def _likeliest_label(columns: list[Column]) -> Column:
    """The last column, unless another is more plainly made of classes."""

    def promise(column: Column) -> tuple[bool, bool, bool, bool]:
        kinds = len(set(map(folded, set(column.cells[:2000]))) - {""})
        has_classes = 2 <= kinds <= max(2, min(30, len(column.cells) // 2))
        is_named = folded(column.name) in _LABEL_NAMES
        return has_classes, is_named, column is columns[-1], kinds == 2 or not column.is_numeric

    return max(reversed(columns), key=promise)


def _describe(table: Table, shown: Preview) -> None:
    """Fill in the table's own side, and a default for each choice that is open or out of date."""
    columns, asked = table.columns, shown.choices

    def pick(position: int | None) -> Column | None:
        return columns[position] if position is not None and position < len(columns) else None

    label = pick(asked.label) or _likeliest_label(columns)
    features = feature_columns(table, label)
    wanted = [None if (c := pick(k)) is label else c for k in (asked.across, asked.up)]
    spare = iter([column for column in features if column not in wanted])
    across, up = (column or next(spare, None) for column in wanted)
    classes = classes_of(label)[:_MOST_CLASSES]
    names = [one.name for one in classes]
    marked = exported_positive(table, label)
    positive = asked.positive if asked.positive in range(len(names)) else int(marked in names[1:])
    is_valid = asked.negative in range(REST, len(names)) and asked.negative != positive
    shown.sheets, shown.row_count = table.grid.sheets, len(table.lines)
    shown.columns = [column.name for column in columns]
    shown.numeric = [k for k, column in enumerate(columns) if column.is_numeric]
    shown.rows = [
        [c.cells[row][:40] for c in columns] for row in range(shown.row_count)[:_ROWS_SHOWN]
    ]
    shown.classes = [(one.name, len(one.rows)) for one in classes]
    shown.choices = asked.but(
        sheet=table.grid.sheet or None,
        label=columns.index(label),
        across=across and columns.index(across),
        up=up and columns.index(up),
        positive=positive,
        negative=asked.negative if is_valid else int(positive == 0),
    )


def _points(table: Table, shown: Preview) -> PointSet:
    choices = shown.choices
    if choices.across is None or choices.up is None:
        raise TableError(
            "The board needs two columns of numbers besides the label. The command `svmviz fit` "
            "takes any number."
        )
    by_columns = choices.axes == "columns"
    names = dict(enumerate(name for name, _ in shown.classes))
    picked = select(
        table,
        [shown.columns[choices.across], shown.columns[choices.up]] if by_columns else None,
        shown.columns[choices.label or 0],
        names.get(choices.positive or 0),
        names.get(choices.negative or 0),
    )
    shown.notes = picked.notes
    X, (across, up) = picked.X, (picked.features[0], picked.features[1])
    sizes = abs(X)
    for row, column in np.argwhere((sizes > MAX_COORDINATE) | (sizes < MIN_COORDINATE) & (X != 0))[
        :1
    ]:
        raise TableError(
            f"Line {picked.lines[row]}, column {quoted(picked.features[column])}: the board takes "
            f"0 and sizes from {MIN_COORDINATE:g} to {MAX_COORDINATE:g}, not {X[row, column]:g}. "
            "Change the column's unit."
        )
    if not by_columns:
        X, (across, up) = principal_components(X, choices.axes != "components")
        shown.notes.append(f"The components are those of {len(picked.features)} numeric columns.")
    return PointSet(X, picked.y, (across, up), picked.classes)


def _place(points: PointSet, shown: Preview) -> None:
    shown.point_count = len(points.y)
    if shown.point_count <= MAX_POINTS:
        shown.data = Data.of(points, "user")
    if shown.point_count > shown.choices.limit:
        kept = subsample(points.y, shown.choices.limit, shown.choices.seed)
        shown.sample = Data.of(
            PointSet(points.X[kept], points.y[kept], points.axes, points.classes), "user"
        )
