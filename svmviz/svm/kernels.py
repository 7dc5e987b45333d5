"""Kernels (Def 4.1.3), as immutable values that work in any arithmetic."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.arithmetic import FLOAT64, RATIONAL, Arithmetic, Floats, Number, Numbers
from svmviz.svm.inputs import ESTIMATOR, as_written, column_names, in_column_order, read_points
from svmviz.svm.maps import MAPS, SCALAR_MAPS, apply_map, check_map, map_latex

MAX_DEGREE = 20


class KernelOverflow(OverflowError):
    """The kernel's values on these points can pass the largest float."""

    def __init__(self, *_: object) -> None:
        super().__init__(
            "This kernel overflows: this far from the origin its values can pass 1e308. "
            "Scale down what goes into it, or standardise the points."
        )


class Size(NamedTuple):
    """How large a kernel's values, and their rounding errors, can be on a set of points."""

    largest: float  # a bound on |K|
    noise: float  # the error of one value, in units of eps: its own rounding, and its points'


def power(base: float, exponent: int) -> float:
    """`base` to the power `exponent`. Where ** raises `OverflowError`, this gives inf."""
    return math.prod([base] * exponent, start=1.0)


def number_latex(value: float) -> str:
    """A number in LaTeX, to six significant digits."""
    mantissa, _, exponent = f"{value:.6g}".partition("e")
    return rf"{mantissa}\cdot 10^{{{int(exponent)}}}" if exponent else mantissa


class Kernel(ABC):
    """A symmetric function K(x, x′). Call it on two arrays of points for its matrix.

    Kernels combine with +, * and −, and a positive number times a kernel is a kernel.
    """

    def __call__(self, left: ArrayLike, right: ArrayLike) -> Floats:
        """The M × N matrix of K, for M × d points `left` and N × d points `right`.

        Raises `ValueError` for malformed points, and `OverflowError` if a value passes 1e308.
        """
        points = read_points(left, "left")
        others = read_points(right, "right", points.shape[1])
        left_names, right_names = column_names(left), column_names(right)
        if left_names and right_names and sorted(left_names) == sorted(right_names):
            others = in_column_order(others, right_names, left_names)
        with FLOAT64.context():
            matrix = self._matrix(points, others, FLOAT64)
        if not np.isfinite(matrix).all():
            raise KernelOverflow
        return matrix

    # These import late because the kernels that they build are subclasses of this one.
    def __add__(self, other: "Kernel") -> "Kernel":
        from svmviz.svm.kernel_rules import Sum

        return Sum(self, other) if isinstance(other, Kernel) else NotImplemented

    def __sub__(self, other: "Kernel") -> "Kernel":
        from svmviz.svm.kernel_rules import Difference

        return Difference(self, other) if isinstance(other, Kernel) else NotImplemented

    def __mul__(self, other: "Kernel | float") -> "Kernel":
        from svmviz.svm.kernel_rules import Product, Scaled

        return Product(self, other) if isinstance(other, Kernel) else Scaled(self, other)

    __rmul__ = __mul__

    @property
    @abstractmethod
    def latex(self) -> str:
        """The formula of K(x, x′)."""

    @property
    def surely_positive(self) -> bool:
        """Whether Props 4.1.9 and 4.1.10 guarantee that it is positive."""
        return True

    @property
    def _rational(self) -> bool:
        """Rational points give rational values, so the solver can finish exactly."""
        return True

    @property
    def _shiftable(self) -> bool:
        """Moving every point by one vector leaves α as it is, so the points may be centred."""
        return False

    @property
    def _ridge(self) -> Number:
        """What it adds to the diagonal of the Gram matrix, and to no prediction."""
        return 0

    @abstractmethod
    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        """K between each row of `left` and each row of `right`."""

    @abstractmethod
    def _size(self, radius: float, rounded_at: float) -> Size:
        """For points within `radius` of 0, whose coordinates were rounded at that size."""

    def _fingerprints(self, X: Floats) -> list[Hashable]:
        """Points with equal fingerprints have one image in feature space."""
        return list(map(tuple, X.tolist()))

    def _expand(
        self, at: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        """Σ weightᵢ K(pointᵢ, x) for each row x of `at`."""
        return np.asarray(weights @ self._matrix(points, at, arithmetic))

    def _expand_on_grid(
        self, xs: Numbers, ys: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        """The same sum over a grid of the plane, with one row for each of `ys`."""
        grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        blocks = np.array_split(grid, 1 + len(grid) * len(points) // 30_000)  # these fit the cache
        values = [self._expand(block, points, weights, arithmetic) for block in blocks]
        return np.concatenate(values).reshape(len(ys), len(xs))


def read_kernel(kernel: object) -> Kernel:
    """The caller's kernel. Raises `TypeError` for anything else."""
    if not isinstance(kernel, Kernel):
        raise TypeError(
            "kernel must be a value such as svmviz.Linear(), svmviz.Polynomial(degree=2) or "
            f"svmviz.Gaussian(sigma=1), not {kernel!r}. Kernels go by name in {ESTIMATOR}."
        )
    return kernel


@dataclass(frozen=True)
class Linear(Kernel):
    """K(x, x′) = ⟨x, x′⟩."""

    kind: Literal["linear"] = field(default="linear", repr=False, kw_only=True)
    _shiftable = True
    latex = r"\langle x, x'\rangle"

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        return np.asarray(left @ right.T)

    def _size(self, radius: float, rounded_at: float) -> Size:
        return Size(radius * radius, radius * (radius + rounded_at))

    def _expand(
        self, at: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        return arithmetic.products(at, weights @ points)

    def _expand_on_grid(
        self, xs: Numbers, ys: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        across, up = weights @ points
        return np.asarray(np.add.outer(ys * up, xs * across))


@dataclass(frozen=True)
class Polynomial(Kernel):
    """K(x, x′) = (⟨x, x′⟩ + offset)^degree, positive by Prop 4.1.10.

    Args:
        degree: A whole number from 1 to 20.
        offset: A finite number, 0 or more.

    Raises:
        ValueError: One of them is out of its range.
    """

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

    @property
    def latex(self) -> str:
        if self.offset == 0:
            return rf"\langle x, x'\rangle^{{{self.degree}}}"
        return rf"(\langle x, x'\rangle + {number_latex(self.offset)})^{{{self.degree}}}"

    def _size(self, radius: float, rounded_at: float) -> Size:
        base = radius * radius + self.offset
        slope = self.degree * power(base, self.degree - 1)
        return Size(power(base, self.degree), slope * (base + radius * rounded_at))

    def _expand_on_grid(
        self, xs: Numbers, ys: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        # Collecting the coefficient of each x₁ʲx₂ᵏ first spares a sum over the points per cell.
        degree = int(self.degree)
        offset = arithmetic.read(self.offset)

        def powers(values: Numbers) -> Numbers:
            return np.column_stack([values**k for k in range(degree + 1)])

        coefficients = (powers(points[:, 1]).T * weights) @ powers(points[:, 0])
        for k, j in np.ndindex(coefficients.shape):
            rest = degree - j - k
            ways = math.comb(degree, k) * math.comb(degree - k, j)
            coefficients[k, j] *= ways * offset**rest if rest >= 0 else 0
        return np.asarray(powers(ys) @ coefficients @ powers(xs).T)


def _images(g: str, X: Floats) -> list[Hashable]:
    """g(x) for each point, exactly."""
    images = X if g == "x" else apply_map(g, RATIONAL.read_all(X))
    return list(map(tuple, images.tolist()))


@dataclass(frozen=True)
class Outer(Kernel):
    """K(x, x′) = g(x)g(x′) for a real function g, positive by Prop 4.1.9.

    Args:
        g: One of "x1", "x2", "x1*x2", "|x|^2" and "1". Any other raises `ValueError`.
    """

    g: str
    kind: Literal["outer"] = field(default="outer", repr=False, kw_only=True)

    def __post_init__(self) -> None:
        check_map(self.g, SCALAR_MAPS)

    @property
    def latex(self) -> str:
        return "1" if self.g == "1" else r"\,".join(map_latex(self.g))

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        return np.asarray(apply_map(self.g, left) * apply_map(self.g, right).T)

    def _size(self, radius: float, rounded_at: float) -> Size:
        degree = MAPS[self.g].degree
        largest = power(radius, 2 * degree)
        return Size(largest, (1 + 2 * degree) * largest)

    def _fingerprints(self, X: Floats) -> list[Hashable]:
        return _images(self.g, X)

    def _expand(
        self, at: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        return np.asarray(apply_map(self.g, at) @ (weights @ apply_map(self.g, points)))


@dataclass(frozen=True)
class Gaussian(Kernel):
    """K(x, x′) = exp(−‖g(x) − g(x′)‖²/σ²): the G_g of Prop 4.1.10, with g/σ for its g.

    Args:
        sigma: The width σ, from 1e-150 to 1e150. scikit-learn's `gamma` is 1/σ².
        g: "x" for the point itself, or one of the functions that `Outer` takes.

    Raises:
        ValueError: `sigma` is out of its range, or `g` is unknown.
    """

    sigma: float = 1.0
    g: str = field(default="x", kw_only=True)
    kind: Literal["gaussian"] = field(default="gaussian", repr=False, kw_only=True)
    _rational = False

    def __post_init__(self) -> None:
        if not 1e-150 <= as_written(self.sigma) <= 1e150:
            raise ValueError(
                f"sigma (σ) must be a positive number from 1e-150 to 1e150, not {self.sigma!r}."
            )
        check_map(self.g, tuple(MAPS))
        object.__setattr__(self, "sigma", as_written(self.sigma))

    @property
    def latex(self) -> str:
        left, right = map_latex(self.g)
        difference = rf"\|{left} - {right}\|" if self.g == "x" else f"({left} - {right})"
        width = number_latex(self.sigma)
        has_power_of_ten = not width.replace(".", "").isdigit()
        if has_power_of_ten:
            width = f"({width})"
        return rf"\exp(-{difference}^2/{{{width}}}^2)"

    @property
    def _shiftable(self) -> bool:
        return self.g == "x"

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        exponents = arithmetic.squared_distances(apply_map(self.g, left), apply_map(self.g, right))
        exponents *= -1 / arithmetic.read(self.sigma) ** 2
        return arithmetic.exp(exponents)

    def _size(self, radius: float, rounded_at: float) -> Size:
        degree = MAPS[self.g].degree
        return Size(1.0, 1 + degree * power(rounded_at, degree) / self.sigma)

    def _fingerprints(self, X: Floats) -> list[Hashable]:
        return _images(self.g, X)

    def _expand_on_grid(
        self, xs: Numbers, ys: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        if self.g != "x":
            return super()._expand_on_grid(xs, ys, points, weights, arithmetic)
        # This one is a product of one Gaussian per axis.
        across = self._matrix(points[:, :1], xs[:, None], arithmetic)
        up = self._matrix(ys[:, None], points[:, 1:], arithmetic)
        return np.asarray((up * weights) @ across)
