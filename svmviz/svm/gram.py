"""The Gram matrix K(xᵢ, xⱼ), read a few rows at a time and never held whole."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svmviz.svm.arithmetic import (
    FLOAT64,
    RATIONAL,
    Arithmetic,
    Floats,
    Indices,
    Number,
    Numbers,
    to_floats,
)
from svmviz.svm.budget import check_time
from svmviz.svm.kernels import Kernel, KernelOverflow, Linear

# Points this many times their own spread from the origin are centred as exact decimals.
_FAR = 64


def radius_of(points: Floats) -> float:
    """The length of the longest row."""
    return math.sqrt(np.einsum("ij,ij->i", points, points).max()) if points.size else 0.0


@dataclass
class Gram:
    """A kernel on N points, in one arithmetic. `Gram.of` builds it."""

    kernel: Kernel
    arithmetic: Arithmetic
    points: Numbers  # less `centre`
    centre: Floats
    far: bool  # the points lie so far from the origin that floats cannot centre them
    largest: Number  # at least every |K|, and positive
    noise: float  # the rounding error of one entry

    @staticmethod
    def of(kernel: Kernel, X: Floats, arithmetic: Arithmetic) -> "Gram":
        """For N × d points. Raises `KernelOverflow` if the values can pass what floats hold."""
        # A point of the data is a centre that is already a short decimal.
        centre = X[0] if kernel._shiftable else np.zeros_like(X[0])
        points = X - centre
        radius = radius_of(points)
        reach = radius + math.hypot(*centre.tolist())
        far = reach > _FAR * radius
        if far or arithmetic is not FLOAT64:
            points = _subtract_exactly(X, centre, arithmetic)
        largest, noise = kernel._size(radius, radius if far else reach)
        if not (kernel._rational or noise < math.inf):
            raise KernelOverflow
        noise *= arithmetic.eps
        if arithmetic is RATIONAL:
            largest, noise = 1, 0  # any positive constant serves where nothing rounds
        return Gram(
            kernel,
            arithmetic,
            points=points,
            centre=centre,
            far=far,
            largest=largest or 1,
            noise=noise,
        )

    def place(self, points: Floats) -> Numbers:
        """Other points, centred and read as the Gram matrix's own were."""
        if self.far or self.arithmetic is not FLOAT64:
            return _subtract_exactly(points, self.centre, self.arithmetic)
        return points - self.centre

    def among(self, indices: Indices) -> "Gram":
        """The Gram matrix of some of the points."""
        return replace(self, points=self.points[indices])

    def rows(self, indices: Indices) -> Numbers:
        """K[indices, :]."""
        check_time()
        return self.kernel._matrix(self.points.take(indices, 0), self.points, self.arithmetic)

    def times(self, beta: Numbers, at: Numbers | None = None) -> Numbers:
        """Kβ, or Σ βᵢ K(xᵢ, x) for each placed point x of `at`."""
        at = self.points if at is None else at
        support = beta.nonzero()[0]
        # Blocks bound the memory, and the time between two looks at the clock.
        entries = 250_000 if self.arithmetic is FLOAT64 else 5_000
        block = len(beta) if isinstance(self.kernel, Linear) else 1 + entries // (len(at) or 1)
        total = np.zeros(len(at), dtype=at.dtype)
        for first in range(0, len(support), block):
            check_time()
            part = support[first : first + block]
            total += self.kernel._expand(at, self.points.take(part, 0), beta[part], self.arithmetic)
        return total


def _subtract_exactly(points: Floats, centre: Floats, arithmetic: Arithmetic) -> Numbers:
    moved = RATIONAL.read_all(points) - RATIONAL.read_all(centre)
    if arithmetic is RATIONAL:
        return moved
    return to_floats(moved) if arithmetic is FLOAT64 else arithmetic.convert(moved)
