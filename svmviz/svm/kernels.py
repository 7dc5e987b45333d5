"""Positive kernels (Def 4.1.3), as immutable values that work in any arithmetic."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.arithmetic import FLOAT64, Arithmetic, Floats, Numbers
from svmviz.svm.inputs import read_points

MAX_DEGREE = 20


class Kernel(ABC):
    """A symmetric function K(x, x′). Call it on two arrays of points for its matrix."""

    # Rational points give rational values, so the solver can finish exactly.
    _rational: ClassVar[bool] = True
    # Moving every point by one vector leaves α as it is, so the points may be centred.
    _shiftable: ClassVar[bool] = False
    # Distinct points have independent images, so any labels on them are separable.
    _separates_all: ClassVar[bool] = False

    def __call__(self, left: ArrayLike, right: ArrayLike) -> Floats:
        points = read_points(left, "left")
        return self._matrix(points, read_points(right, "right", points.shape[1]), FLOAT64)

    @abstractmethod
    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        """K between each row of `left` and each row of `right`."""

    @abstractmethod
    def _largest(self, radius: float) -> float:
        """A bound on |K| for points within `radius` of the origin."""

    @abstractmethod
    def _steepness(self, radius: float) -> float:
        """A bound on how fast K changes when one such point moves."""

    def _expand(
        self, at: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        """Σ weightᵢ K(pointᵢ, x) for each row x of `at`."""
        return np.asarray(weights @ self._matrix(points, at, arithmetic))

    def _expand_on_grid(
        self, xs: Numbers, ys: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        """The same sum over a grid of the plane, with one row for each of `ys`."""
        rows = (np.column_stack([xs, np.full_like(xs, y)]) for y in ys)
        return np.array([self._expand(row, points, weights, arithmetic) for row in rows])


@dataclass(frozen=True)
class Linear(Kernel):
    """K(x, x′) = ⟨x, x′⟩."""

    kind: Literal["linear"] = field(default="linear", repr=False, kw_only=True)
    _shiftable = True

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        return np.asarray(left @ right.T)

    def _largest(self, radius: float) -> float:
        return radius * radius

    def _steepness(self, radius: float) -> float:
        return radius

    def _expand(
        self, at: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        return np.asarray(at @ (weights @ points))


@dataclass(frozen=True)
class Polynomial(Kernel):
    """K(x, x′) = (⟨x, x′⟩ + offset)^degree, positive by Prop 4.1.10."""

    degree: int = 2
    offset: float = 1.0
    kind: Literal["polynomial"] = field(default="polynomial", repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if not (isinstance(self.degree, Integral) and 1 <= self.degree <= MAX_DEGREE):
            raise ValueError(
                f"The degree must be a whole number from 1 to {MAX_DEGREE}, not {self.degree!r}."
            )
        if not (isinstance(self.offset, Real) and 0 <= self.offset < math.inf):
            raise ValueError(
                "The offset must be a finite number, 0 or more, for the kernel to be positive, "
                f"not {self.offset!r}."
            )

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        return np.asarray((left @ right.T + arithmetic.read(self.offset)) ** int(self.degree))

    def _largest(self, radius: float) -> float:
        return math.prod([radius * radius + self.offset] * self.degree)

    def _steepness(self, radius: float) -> float:
        return self.degree * self._largest(radius) / radius if radius else 0.0

    def _expand_on_grid(
        self, xs: Numbers, ys: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        # Collecting the coefficient of each x₁ʲx₂ᵏ first spares a sum over the points per cell.
        def powers(values: Numbers) -> Numbers:
            return np.column_stack([values**power for power in range(degree + 1)])

        degree, offset = int(self.degree), arithmetic.read(self.offset)
        coefficients = (powers(points[:, 1]).T * weights) @ powers(points[:, 0])
        for k, j in np.ndindex(coefficients.shape):
            rest = degree - j - k
            ways = math.comb(degree, k) * math.comb(degree - k, j)
            coefficients[k, j] *= ways * offset**rest if rest >= 0 else 0
        return np.asarray(powers(ys) @ coefficients @ powers(xs).T)


@dataclass(frozen=True)
class Gaussian(Kernel):
    """K(x, x′) = exp(−‖x − x′‖²/σ²): G_g of Prop 4.1.10, with g(x) = x/σ."""

    sigma: float = 1.0
    kind: Literal["gaussian"] = field(default="gaussian", repr=False, kw_only=True)
    _rational = False
    _shiftable = True
    _separates_all = True  # Prop 4.1.11

    def __post_init__(self) -> None:
        if not (isinstance(self.sigma, Real) and 1e-150 <= self.sigma <= 1e150):
            raise ValueError(
                f"sigma (σ) must be a positive number from 1e-150 to 1e150, not {self.sigma!r}."
            )

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        exponents = arithmetic.squared_distances(left, right)
        exponents *= -1 / arithmetic.read(self.sigma) ** 2
        return arithmetic.exp(exponents)

    def _largest(self, radius: float) -> float:
        return 1.0

    def _steepness(self, radius: float) -> float:
        return 1 / self.sigma

    def _expand_on_grid(
        self, xs: Numbers, ys: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        # A Gaussian is a product of one Gaussian per axis.
        across = self._matrix(points[:, :1], xs[:, None], arithmetic)
        up = self._matrix(ys[:, None], points[:, 1:], arithmetic)
        return np.asarray((up * weights) @ across)
