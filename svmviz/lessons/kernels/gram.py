"""The Gram matrix as a picture, with a shaded cell for each pair of points."""

import numpy as np

from svmviz.kit import Axis, Floats, Indices, Label, Mark, Panel, Role, Window, drawing, plain
from svmviz.kit import shading

_MOST_WRITTEN = 5  # with more points, the cells are too small for their numbers


def heat_map(matrix: Floats, y: Floats) -> Panel:
    """The N × N `matrix` with the blue points first, and each point's mark by its row and column.

    Columns lie at 1 to N from the left, and rows at N to 1 from the top.
    """
    size = len(y)
    order = np.argsort(-y, kind="stable")
    sorted_matrix = matrix[np.ix_(order, order)]
    largest = abs(matrix).max() or 1
    is_written = size <= _MOST_WRITTEN
    contrast = 0.5 if is_written else 2.5  # numbers need a pale ground
    shades = contrast * sorted_matrix[::-1] / largest  # a picture's rows run from the bottom up

    columns = np.argsort(order) + 1
    rows = size + 1 - columns
    offset = 0.5 + 0.04 * size  # of the points' marks from the middle of the outer cells
    over_columns = np.column_stack([columns, np.full(size, size + offset)])
    beside_rows = np.column_stack([np.full(size, 1 - offset), rows])
    marks: list[Mark] = [
        shading(shades, Window(1, size, 1, size), Role.HEAT),
        *drawing.small_points(over_columns, y),
        *drawing.small_points(beside_rows, y),
    ]
    if is_written:
        marks += _entries(matrix, columns, rows)
        for index in range(size):
            name = f"#{index + 1}"
            marks.append(Label(Role.ORIGIN, over_columns[index], name, toward=(0, 1)))
            marks.append(Label(Role.ORIGIN, beside_rows[index], name, toward=(-1, 0)))
    border = offset + (0.14 if is_written else 0.04) * size
    return Panel(
        "gram",
        "Gram matrix: $K$ for each pair of points",
        window=Window(1 - border, size + 0.5, 0.5, size + border),
        marks=marks,
        x=Axis(ticks="none"),
        y=Axis(ticks="none"),
        equal=True,
        note=_note(matrix),
    )


def _entries(matrix: Floats, columns: Indices, rows: Indices) -> list[Mark]:
    """Each cell's number. One that is tiny beside the largest is written "≈ 0"."""
    tiny = 0.005 * abs(matrix).max()
    labels: list[Mark] = []
    for (i, j), entry in np.ndenumerate(matrix):
        text = r"$\approx 0$" if 0 < abs(entry) < tiny else plain(entry, 2)
        labels.append(Label(Role.ORIGIN, np.array([columns[j], rows[i]]), text))
    return labels


def _note(matrix: Floats) -> str:
    low, high = plain(matrix.min(), 2), plain(matrix.max(), 2)
    if matrix.min() < 0:
        return f"Values run from {low} (orange) to {high}."
    return f"Values run from {low} (palest) to {high}."
