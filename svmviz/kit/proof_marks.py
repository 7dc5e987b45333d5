"""Marks that point at what a line of a proof speaks of."""

import numpy as np

from svmviz.kit import drawing
from svmviz.scene.frame import Badges, Label, Mark, Segments
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats


def arrow(role: Role, start: Floats, end: Floats, name: str) -> list[Mark]:
    """An arrow with its name beside it."""
    across = (start[1] - end[1], end[0] - start[0])
    return [
        Segments(role, start[None], end[None]),
        Label(role, start + 0.75 * (end - start), name, toward=across),
    ]


def named(X: Floats, *indices: int | np.intp) -> list[Mark]:
    """A ring and a number on each of these points."""
    index = np.array(indices)
    return [
        Badges(Role.NAMED, index),
        *drawing.numbers(Role.NAMED, X, index, np.tile((0, 1), (len(index), 1))),
    ]
