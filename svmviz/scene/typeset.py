"""Readouts: a label in LaTeX, beside its numbers as MathML."""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from svmviz.scene.frame import Readout
from svmviz.scene.numbers import digits_apart, mantissa_and_power
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats, Indices

_DASH = "<math><mtext>—</mtext></math>"
LISTED = 9  # the most points to name one by one
_MOST_DIGITS = 4  # of a single number
_LEAST_DIGITS = 3  # of the entries of a vector
_LARGEST_FRACTION = 1000  # larger numbers read better as decimals
# Among fractions this short, one equals a given float by chance about once in 10⁸ times.
_LARGEST_DENOMINATOR = 10_000

Shown: TypeAlias = float | Floats | Sequence[float] | None


def _number(value: float, digits: int) -> str:
    return _scaled(*mantissa_and_power(value, digits))


def _scaled(mantissa: str, power: str) -> str:
    scale = f"<mo>×</mo><msup><mn>10</mn><mn>{power}</mn></msup>" if power else ""
    return f"<mn>{mantissa}</mn>{scale}"


def _row(items: list[str], brackets: str) -> str:
    opening, closing = (f'<mo stretchy="false">{bracket}</mo>' for bracket in brackets)
    return f"{opening}{'<mo>,</mo>'.join(items)}{closing}"


def readout(
    name: str,
    latex: str,
    value: Shown,
    *,
    brackets: str = "()",
    digits: int = _MOST_DIGITS,
    error: float | None = None,
    role: Role | None = None,
) -> Readout:
    """The label `latex` beside a number, a vector in `brackets` or, for None, a dash.

    A number has up to four `digits`, and a vector's entries three. `error` follows a ± sign.
    It takes the colour of `role`.
    """
    if value is None:
        return Readout(name, latex, _DASH, "", latex, role=role)
    exact = np.asarray(value).tolist()
    if isinstance(exact, list):
        digits = _LEAST_DIGITS
        if brackets == "[]":  # the ends of an interval
            digits = digits_apart(exact[0], exact[1:], digits)
        shown = _row([_number(item, digits) for item in exact], brackets)
    else:
        shown = _number(exact, min(digits, _MOST_DIGITS))
    if error is not None:
        shown += f"<mo>±</mo>{_number(error, 2)}"
    return Readout(
        name,
        latex,
        f"<math>{shown}</math>",
        json.dumps(exact),
        latex,
        brackets=brackets,
        numbers=exact if error is None else None,
        role=role,
    )


def count_readout(
    name: str, number: int | None, one: str, many: str = "", *, role: Role | None = None
) -> Readout:
    """Reads "1 error" or "3 errors". `many` is the plural, where an s does not make it."""
    plural = rf"\text{{{many or one + 's'}}}"
    counted = replace(readout(name, plural, number, role=role), is_count=True)
    return replace(counted, label=rf"\text{{{one}}}") if number == 1 else counted


def in_full(short: Readout, *, is_exact: bool) -> Readout:
    """With all that its numbers hold: a short fraction if the fit `is_exact`, or every digit."""
    if short.numbers is None:
        return short
    if isinstance(short.numbers, list):
        shown = _row([_whole_number(item, is_exact) for item in short.numbers], short.brackets)
    else:
        shown = _whole_number(short.numbers, is_exact)
    return replace(short, in_full=f"<math>{shown}</math>")


def _whole_number(value: float, is_exact: bool) -> str:
    if not math.isfinite(value):
        return _number(value, _MOST_DIGITS)
    fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    is_a_fraction = fraction.denominator > 1 and float(fraction) == value
    if is_exact and is_a_fraction and abs(value) < _LARGEST_FRACTION:
        return f"<mn>{str(fraction).replace('-', '−')}</mn>"
    mantissa, _, power = repr(value).removesuffix(".0").partition("e")
    return _scaled(mantissa.replace("-", "−"), power and str(int(power)).replace("-", "−"))


def blank(full: Readout) -> Readout:
    """The same readout, with a dash for its value."""
    label = full.latex if full.is_count else full.label
    return Readout(full.name, label, _DASH, "", full.latex, is_count=full.is_count, role=full.role)


def set_readout(name: str, latex: str, indices: Indices | None) -> Readout:
    """A set of points, by the numbers that they have in the table."""
    if indices is None:
        return readout(name, latex, None)
    shown = _row([f"<mn>{index + 1}</mn>" for index in indices], "{}")
    if len(indices) > LISTED:
        shown = f"<mtext>{len(indices)} points</mtext>"
    return Readout(name, latex, f"<math>{shown}</math>", json.dumps(indices.tolist()), latex, "{}")
