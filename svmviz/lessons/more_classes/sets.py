"""The points of this lesson's scenes."""

import numpy as np

from svmviz.data.penguins import penguins
from svmviz.data.points import many_classes
from svmviz.kit import Floats, PointSet

COLOURS = ("blue", "orange", "green", "yellow", "turquoise")
_CLUSTER = np.array([(0, 0), (0.6, 0.2), (-0.5, 0.4), (0.1, 0.7), (-0.3, -0.6), (0.4, -0.5)])

PENGUINS = penguins(("Adelie", "Chinstrap", "Gentoo"), ("bill_length_mm", "bill_depth_mm"))
# Three arms that turn one way, so that the lines of the pairs leave a wide triangle.
PINWHEEL = many_classes(
    {
        "blue": [(-0.6, 2.6), (0.8, 2.4), (2.2, 2.3), (3.3, 2.5), (0.3, 3.4), (1.8, 3.3)],
        "orange": [(-2, -1.8), (-2.5, -0.5), (-3.1, 0.8), (-3.8, 1.6), (-3.1, -1.4), (-3.8, -0.1)],
        "green": [(2.6, -0.8), (1.7, -1.9), (0.9, -3), (0.5, -4.1), (2.8, -2), (2, -3.2)],
    }
)


def clusters(centres: list[tuple[float, float]] | Floats, size: int = len(_CLUSTER)) -> PointSet:
    """A class of `size` points round each centre."""
    groups = [(centre + _CLUSTER[:size]).round(1) + 0.0 for centre in np.array(centres)]
    return many_classes(dict(zip(COLOURS, groups, strict=False)))


def ring(classes: int, size: int = len(_CLUSTER)) -> PointSet:
    """Classes that are evenly spread round a circle."""
    angles = 2 * np.pi * np.arange(classes) / classes
    return clusters(3.2 * np.column_stack([np.sin(angles), np.cos(angles)]), size)


ROW = clusters([(-3.2, -0.6), (0, 0), (3.2, 0.6)])
