"""A rectangle of the plane."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.svm.arithmetic import Floats


class Window(NamedTuple):
    """The part of the plane that a board or a panel shows."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def centre(self) -> Floats:
        return np.array([(self.left + self.right) / 2, (self.bottom + self.top) / 2])

    @property
    def size(self) -> Floats:
        """The width and the height."""
        return np.array([self.right - self.left, self.top - self.bottom])

    @property
    def corners(self) -> Floats:
        """The 4 × 2 corners, anticlockwise from the bottom left."""
        left, right, bottom, top = self
        return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])

    def contains(self, points: Floats) -> NDArray[np.bool_]:
        """For each row of `points`, whether it lies inside."""
        return np.asarray((abs(points - self.centre) <= self.size / 2).all(axis=1))

    def holds(self, points: Floats) -> Floats:
        """The rows of `points` that lie inside."""
        return np.asarray(points[self.contains(points)])

    @staticmethod
    def around(points: Floats, padding: float = 0.15) -> "Window":
        """The box round N × 2 points, widened on each side by the share `padding` of its size."""
        low, high = points.min(axis=0), points.max(axis=0)
        span = high - low
        # An axis on which the points agree borrows the other's span. A single point gets 10.
        room = np.where(span > 0, span, span.max() or 10) * padding
        left, bottom = (low - room).tolist()
        right, top = (high + room).tolist()
        return Window(left, right, bottom, top)


PLAIN_WINDOW = Window(-5, 5, -5, 5)
