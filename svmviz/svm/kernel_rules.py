"""Kernels made from kernels: the rules of Props 4.1.9 and 4.1.10, and two that break them."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal

import numpy as np

from svmviz.svm.arithmetic import Arithmetic, Floats, Numbers
from svmviz.svm.kernels import MAX_DEGREE, Kernel, Size, number_latex, power


def _factor_latex(kernel: Kernel) -> str:
    """The kernel's formula as a factor of a product: in brackets if it has several terms."""
    has_terms = isinstance(kernel, Sum | Difference | PolynomialOf)
    return f"[{kernel.latex}]" if has_terms else kernel.latex


class _Built(Kernel):
    """A function of the values of other kernels."""

    @property
    def operands(self) -> list[Kernel]:
        return [getattr(self, name) for name in ("kernel", "left", "right") if hasattr(self, name)]

    def __post_init__(self) -> None:
        for operand in self.operands:
            if not isinstance(operand, Kernel):
                raise TypeError(f"{type(self).__name__} works on kernels, not on {operand!r}.")

    @property
    def surely_positive(self) -> bool:
        return all(operand.surely_positive for operand in self.operands)

    @property
    def _rational(self) -> bool:
        return all(operand._rational for operand in self.operands)

    def _fingerprints(self, X: Floats) -> list[Hashable]:
        return list(zip(*(operand._fingerprints(X) for operand in self.operands), strict=True))


@dataclass(frozen=True)
class Scaled(_Built):
    """factor · K, with factor > 0."""

    kernel: Kernel
    factor: float
    kind: Literal["scaled"] = field(default="scaled", repr=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (isinstance(self.factor, Real) and 0 < self.factor < math.inf):
            raise ValueError(f"A kernel's factor must be a positive number, not {self.factor!r}.")

    @property
    def latex(self) -> str:
        return rf"{number_latex(self.factor)}\cdot {_factor_latex(self.kernel)}"

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        values = self.kernel._matrix(left, right, arithmetic)
        return np.asarray(values * arithmetic.read(self.factor))

    def _expand_on_grid(
        self, xs: Numbers, ys: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        scaled = weights * arithmetic.read(self.factor)
        return self.kernel._expand_on_grid(xs, ys, points, scaled, arithmetic)

    def _size(self, radius: float, rounded_at: float) -> Size:
        largest, noise = self.kernel._size(radius, rounded_at)
        return Size(self.factor * largest, self.factor * (noise + largest))


@dataclass(frozen=True)
class _Pair(_Built):
    left: Kernel
    right: Kernel

    def _size(self, radius: float, rounded_at: float) -> Size:
        one, other = (operand._size(radius, rounded_at) for operand in self.operands)
        return Size(one.largest + other.largest, one.noise + other.noise)

    def _matrices(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> list[Numbers]:
        return [operand._matrix(left, right, arithmetic) for operand in self.operands]


@dataclass(frozen=True)
class Sum(_Pair):
    """left + right."""

    kind: Literal["sum"] = field(default="sum", repr=False, kw_only=True)

    @property
    def latex(self) -> str:
        return f"{self.left.latex} + {self.right.latex}"

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        return np.asarray(np.add(*self._matrices(left, right, arithmetic)))

    def _expand_on_grid(
        self, xs: Numbers, ys: Numbers, points: Numbers, weights: Numbers, arithmetic: Arithmetic
    ) -> Numbers:
        terms = (k._expand_on_grid(xs, ys, points, weights, arithmetic) for k in self.operands)
        return np.asarray(np.add(*terms))


@dataclass(frozen=True)
class Difference(_Pair):
    """left − right, which is not positive in general."""

    kind: Literal["difference"] = field(default="difference", repr=False, kw_only=True)
    surely_positive = False

    @property
    def latex(self) -> str:
        return f"{self.left.latex} - {_factor_latex(self.right)}"

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        return np.asarray(np.subtract(*self._matrices(left, right, arithmetic)))


@dataclass(frozen=True)
class Product(_Pair):
    """left · right, value by value."""

    kind: Literal["product"] = field(default="product", repr=False, kw_only=True)

    @property
    def latex(self) -> str:
        return rf"{_factor_latex(self.left)}\cdot {_factor_latex(self.right)}"

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        return np.asarray(np.multiply(*self._matrices(left, right, arithmetic)))

    def _size(self, radius: float, rounded_at: float) -> Size:
        one, other = (operand._size(radius, rounded_at) for operand in self.operands)
        noise = one.largest * other.noise + other.largest * one.noise
        return Size(one.largest * other.largest, noise)


@dataclass(frozen=True)
class PolynomialOf(_Built):
    """c₀ + c₁K + c₂K² + …, positive by Prop 4.1.10 if K is.

    Args:
        kernel: K.
        coefficients: c₀, c₁, …: at most 21 finite numbers, none negative and not all zero.

    Raises:
        ValueError: The coefficients break these rules.
        TypeError: `kernel` is not a kernel.
    """

    kernel: Kernel
    coefficients: Sequence[float]
    kind: Literal["polynomial-of"] = field(default="polynomial-of", repr=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        given = tuple(self.coefficients)
        object.__setattr__(self, "coefficients", given)
        valid = all(isinstance(c, Real) and 0 <= c < math.inf for c in given)
        if not (valid and any(given) and len(given) <= MAX_DEGREE + 1):
            raise ValueError(
                f"The coefficients must be at most {MAX_DEGREE + 1} numbers, none negative and "
                f"not all zero, but they are {given!r}."
            )

    @property
    def latex(self) -> str:
        def term(degree: int, c: float) -> str:
            if degree == 0:
                return number_latex(c)
            factor = "" if c == 1 else number_latex(c)
            exponent = f"^{{{degree}}}" if degree > 1 else ""
            return f"{factor}[{self.kernel.latex}]{exponent}"

        return " + ".join(term(degree, c) for degree, c in enumerate(self.coefficients) if c)

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        values = self.kernel._matrix(left, right, arithmetic)
        total = np.zeros_like(values)
        for c in reversed(self.coefficients):
            total = total * values + arithmetic.read(c)
        return total

    def _size(self, radius: float, rounded_at: float) -> Size:
        base, noise = self.kernel._size(radius, rounded_at)
        terms = [(degree, c) for degree, c in enumerate(self.coefficients) if c]
        largest = sum(c * power(base, degree) for degree, c in terms)
        slope = sum(c * degree * power(base, degree - 1) for degree, c in terms)
        return Size(largest, largest + slope * noise)


@dataclass(frozen=True)
class Exp(_Built):
    """exp(K), positive by Prop 4.1.10 if K is.

    Args:
        kernel: K. Anything but a kernel raises `TypeError`.
    """

    kernel: Kernel
    kind: Literal["exp"] = field(default="exp", repr=False, kw_only=True)
    _rational = False

    @property
    def latex(self) -> str:
        return rf"\exp({self.kernel.latex})"

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        return arithmetic.exp(self.kernel._matrix(left, right, arithmetic))

    def _size(self, radius: float, rounded_at: float) -> Size:
        exponent, noise = self.kernel._size(radius, rounded_at)
        largest = math.exp(exponent) if exponent < 709 else math.inf
        return Size(largest, largest * (1 + noise))


@dataclass(frozen=True)
class Tanh(_Built):
    """tanh(K), the "sigmoid kernel", which is not positive in general.

    Args:
        kernel: K. Anything but a kernel raises `TypeError`.
    """

    kernel: Kernel
    kind: Literal["tanh"] = field(default="tanh", repr=False, kw_only=True)
    surely_positive = False
    _rational = False

    @property
    def latex(self) -> str:
        return rf"\tanh({self.kernel.latex})"

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        return arithmetic.tanh(self.kernel._matrix(left, right, arithmetic))

    def _size(self, radius: float, rounded_at: float) -> Size:
        largest, noise = self.kernel._size(radius, rounded_at)
        return Size(math.tanh(largest), noise + math.tanh(largest))
