"""A labelled set of points in the plane, with the names of its axes and classes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.arithmetic import Floats

PLAIN_AXES = ("x₁", "x₂")
PLAIN_CLASSES = ("+1", "−1")


@dataclass(frozen=True, eq=False)
class PointSet:
    """N × 2 points and their N labels. `classes` names the +1 class first."""

    X: Floats
    y: Floats
    axes: tuple[str, str] = PLAIN_AXES
    classes: tuple[str, str] = PLAIN_CLASSES


def two_classes(plus: ArrayLike, minus: ArrayLike) -> PointSet:
    """The points `plus` with the label +1, followed by the points `minus` with −1."""
    sides = [np.asarray(side, dtype=float).reshape(-1, 2) for side in (plus, minus)]
    return PointSet(np.vstack(sides), np.repeat([1.0, -1.0], [len(side) for side in sides]))
