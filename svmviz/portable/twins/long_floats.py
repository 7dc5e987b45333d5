"""Floats of any precision, which mix with whole numbers, floats and fractions.

These are decimal, with enough digits to round no more than the given number of bits would.
"""

import math
import numbers
from collections.abc import Callable
from contextlib import AbstractContextManager
from decimal import Context, Decimal, getcontext, localcontext
from functools import cache
from typing import Any

_LARGEST_EXPONENT = 323_228_496  # of ten: the range of MPFR
_SERIES_REACH = 10**6


@cache
def _context(bits: int) -> Context:
    digits = math.ceil(bits * math.log10(2)) + 1
    return Context(prec=digits, Emin=-_LARGEST_EXPONENT, Emax=_LARGEST_EXPONENT, traps=[])


def precision(bits: int) -> AbstractContextManager[Any]:
    """Results have this precision inside the context, and at least that of a float outside it."""
    return localcontext(_context(bits))


def _as_decimal(value: Any, context: Context) -> Decimal:
    if isinstance(value, Decimal | float | int):
        return Decimal(value)
    return context.divide(int(value.numerator), int(value.denominator))


def _mixing(method: Callable[[Decimal, Any], Any]) -> Callable[[Decimal, Any], Any]:
    """A method of `Decimal`, made to take floats and fractions too."""

    def mixed(self: Decimal, other: Any) -> Any:
        result = method(self, other)
        if result is NotImplemented:
            if not isinstance(other, float | numbers.Rational):
                return NotImplemented
            result = method(self, _as_decimal(other, getcontext()))
        return LongFloat(result)

    return mixed


class LongFloat(Decimal):
    """`long_float` makes one."""

    __slots__ = ()

    __add__ = __radd__ = _mixing(Decimal.__add__)
    __mul__ = __rmul__ = _mixing(Decimal.__mul__)
    __sub__ = _mixing(Decimal.__sub__)
    __rsub__ = _mixing(Decimal.__rsub__)
    __truediv__ = _mixing(Decimal.__truediv__)
    __rtruediv__ = _mixing(Decimal.__rtruediv__)

    def __pow__(self, exponent: Any, modulo: Any = None) -> "LongFloat":
        # Decimal leaves 0⁰ undefined.
        return LongFloat(Decimal.__pow__(self, exponent) if exponent else 1)

    def __neg__(self) -> "LongFloat":
        return LongFloat(self.copy_negate())

    def __abs__(self) -> "LongFloat":
        return LongFloat(self.copy_abs())


def long_float(value: Any, bits: int) -> Any:
    """Any number, rounded to this precision. A float keeps its exact value."""
    if isinstance(value, float):
        return LongFloat(value)
    context = _context(bits)
    return LongFloat(context.plus(_as_decimal(value, context)))


def exp(value: Any) -> Any:
    """e to the power of a number, in the precision of the context."""
    context = getcontext()
    x = _as_decimal(value, context)
    if not abs(x) < _SERIES_REACH:
        return LongFloat(x.exp())
    # Decimal's own takes several times as long. This halves x, sums the series and squares back.
    small_bits, coefficients = _series(context.prec)
    halvings = small_bits + int(abs(x)).bit_length()
    with localcontext(prec=context.prec + halvings // 3 + 3):
        x /= 1 << halvings
        total = Decimal(0)
        for coefficient in coefficients:
            total = total * x + coefficient
        for _ in range(halvings):
            total *= total
    return LongFloat(+total)


@cache
def _series(digits: int) -> tuple[int, list[Decimal]]:
    """A number k, and 1/n! down to n = 0 for as many terms as exp(x) needs while |x| < 2⁻ᵏ."""
    small_bits = math.isqrt(2 * digits)
    wide = Context(prec=digits + small_bits + 10)
    terms = 1
    while math.factorial(terms) << small_bits * terms < 10**wide.prec:
        terms += 1
    return small_bits, [wide.divide(1, math.factorial(n)) for n in reversed(range(terms))]


def tanh(value: Any) -> Any:
    """The hyperbolic tangent, in the precision of the context."""
    x = _as_decimal(value, getcontext())
    cancelled_digits = max(0, -x.adjusted()) if x else 0
    with localcontext(prec=getcontext().prec + cancelled_digits + 3):
        decay = exp(-2 * abs(x))
        size = (1 - decay) / (1 + decay)
    return LongFloat(+size.copy_sign(x))


def inverse_root(value: Any) -> float:
    """The float nearest to 1/√value, for a number of any kind and size."""
    with precision(128) as context:
        return float(1 / _as_decimal(value, context).sqrt())
