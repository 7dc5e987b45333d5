"""The Gram matrix as a picture, with a shaded cell for each pair of points."""

import numpy as np

from svmviz.kit import drawing
from svmviz.kit.shades import shading
from svmviz.scene.frame import Axis, Panel
from svmviz.scene.numbers import plain
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats


def heat_map(matrix: Floats, y: Floats) -> Panel:
    """The N × N `matrix` with the blue points first, and each point's mark over its column."""
    size = len(y)
    order = np.argsort(-y, kind="stable")
    sorted_matrix = matrix[np.ix_(order, order)]
    largest = abs(matrix).max() or 1
    shades = 2.5 * sorted_matrix[::-1] / largest  # a picture's rows run from the bottom up

    column_of_point = np.argsort(order) + 1
    over_columns = np.column_stack([column_of_point, np.full(size, 1.04 * size + 0.8)])
    return Panel(
        "gram",
        "The Gram matrix, class by class",
        window=Window(0.5, size + 0.5, 0.5, 1.08 * size + 1),
        marks=[
            shading(shades, Window(1, size, 1, size), Role.HEAT),
            *drawing.small_points(over_columns, y),
        ],
        x=Axis(ticks="none"),
        y=Axis(ticks="none"),
        equal=True,
        note=f"entries from {plain(matrix.min(), 2)} to {plain(matrix.max(), 2)}",
    )
