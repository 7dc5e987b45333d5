"""A rectangle of the plane."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.svm.arithmetic import Floats


class Window(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @property
    def centre(self) -> Floats:
        return np.array([(self.left + self.right) / 2, (self.bottom + self.top) / 2])

    @property
    def size(self) -> Floats:
        return np.array([self.right - self.left, self.top - self.bottom])

    @property
    def corners(self) -> Floats:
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
        low, high = points.min(axis=0), points.max(axis=0)
        span = high - low
        room = np.where(span > 0, span, span.max() or 10) * padding
        (left, bottom), (right, top) = (low - room).tolist(), (high + room).tolist()
        return Window(left, right, bottom, top)


PLAIN_WINDOW = Window(-5, 5, -5, 5)
