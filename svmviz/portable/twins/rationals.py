"""Exact fractions that mix with whole numbers, floats and infinities.

`fractions.Fraction` turns itself into a float to meet an infinity, which overflows or underflows
for the solver's longest fractions. Its checks of types also make it slower.
"""

import numbers
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import gcd, isfinite
from typing import Any, TypeAlias

_Method: TypeAlias = Callable[["Rational", Any], Any]


def rational(value: Any) -> Any:
    """The exact value of a finite number, or of a decimal in a string."""
    if isinstance(value, Rational):
        return value
    if isinstance(value, float | int | Decimal):
        return Rational(*value.as_integer_ratio())
    if isinstance(value, str):
        return rational(Decimal(value))
    return Rational(int(value.numerator), int(value.denominator))


def _sum(a: int, b: int, c: int, d: int) -> "Rational":
    """a/b + c/d. Cancelling first keeps the numbers short (Knuth, TAOCP 4.5.1)."""
    shared = gcd(b, d)
    if shared == 1:
        return Rational(a * d + c * b, b * d)
    b //= shared
    top = a * (d // shared) + c * b
    common = gcd(top, shared)
    return Rational(top // common, b * (d // common))


def _difference(a: int, b: int, c: int, d: int) -> "Rational":
    return _sum(a, b, -c, d)


def _product(a: int, b: int, c: int, d: int) -> "Rational":
    first, second = gcd(a, d), gcd(c, b)
    return Rational((a // first) * (c // second), (b // second) * (d // first))


def _quotient(a: int, b: int, c: int, d: int) -> "Rational":
    if not c:
        raise ZeroDivisionError("division by zero")
    return _product(a, b, d, c) if c > 0 else _product(a, b, -d, -c)


def _methods(
    exactly: Callable[[int, int, int, int], Any], in_floats: Callable[[float, float], Any]
) -> tuple[_Method, _Method]:
    """An operator's method and its reflection. Against an infinity, only the sign counts."""

    def forward(self: "Rational", other: Any) -> Any:
        if type(other) is Rational or type(other) is int:
            return exactly(self.numerator, self.denominator, other.numerator, other.denominator)
        if isinstance(other, float) and not isfinite(other):
            return in_floats(self.sign, other)
        return forward(self, rational(other)) if isinstance(other, _EXACT) else NotImplemented

    def reflected(self: "Rational", other: Any) -> Any:
        if isinstance(other, float) and not isfinite(other):
            return in_floats(other, self.sign)
        return forward(rational(other), self) if isinstance(other, _EXACT) else NotImplemented

    return forward, reflected


def _comparison(holds: Callable[[Any, Any], bool]) -> _Method:
    return _methods(lambda a, b, c, d: holds(a * d, c * b), holds)[0]


class Rational:
    """A fraction in its lowest terms, with a positive denominator. `rational` makes one."""

    __slots__ = ("denominator", "numerator")

    def __init__(self, numerator: int, denominator: int) -> None:
        self.numerator = numerator
        self.denominator = denominator

    __add__, __radd__ = _methods(_sum, operator.add)
    __sub__, __rsub__ = _methods(_difference, operator.sub)
    __mul__, __rmul__ = _methods(_product, operator.mul)
    __truediv__, __rtruediv__ = _methods(_quotient, operator.truediv)
    __eq__ = _comparison(operator.eq)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __pow__(self, exponent: int) -> Any:
        times = abs(operator.index(exponent))
        power = Rational(self.numerator**times, self.denominator**times)
        return power if exponent >= 0 else 1 / power

    def __neg__(self) -> "Rational":
        return Rational(-self.numerator, self.denominator)

    def __abs__(self) -> "Rational":
        return Rational(abs(self.numerator), self.denominator)

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __int__(self) -> int:
        return int(Fraction(self.numerator, self.denominator))

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __hash__(self) -> int:
        return hash(Fraction(self.numerator, self.denominator))

    def __repr__(self) -> str:
        # Python refuses to print an int of over 4,300 digits, but not a Decimal.
        top, bottom = Decimal(self.numerator), Decimal(self.denominator)
        return f"{top}" if bottom == 1 else f"{top}/{bottom}"

    @property
    def sign(self) -> float:
        return float((self.numerator > 0) - (self.numerator < 0))

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.numerator, self.denominator


numbers.Rational.register(Rational)
_EXACT = (int, float, numbers.Rational)
