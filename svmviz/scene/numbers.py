"""Numbers as text, for sentences and labels."""

import math
from collections.abc import Sequence

import numpy as np

_RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_ALL_DIGITS = 17  # tell any two floats apart


def mantissa_and_power(value: float, digits: int) -> tuple[str, str]:
    """The mantissa and the exponent. Trailing zeros stay unless they are the whole truth."""
    if math.isinf(value):
        return ("∞" if value > 0 else "−∞"), ""
    short = f"{value + 0.0:#.{digits}g}"
    if 10**digits <= abs(float(short)) < 1e6:
        short = f"{value:.0f}."
    mantissa, _, exponent = short.partition("e")
    if math.isclose(float(short), value, rel_tol=1e-12):
        mantissa = mantissa.rstrip("0")
    power = str(int(exponent)) if exponent else ""
    return mantissa.rstrip(".").replace("-", "−"), power.replace("-", "−")


def plain(value: float, digits: int = 3) -> str:
    """A number for a sentence or a label."""
    mantissa, power = mantissa_and_power(value, digits)
    return f"{mantissa} × 10{power.translate(_RAISED)}" if power else mantissa


def digits_apart(value: float, others: Sequence[float], least: int = 3) -> int:
    """The fewest significant digits at which `value` differs from each of the others."""
    different = [other for other in others if other != value]
    for digits in range(least, _ALL_DIGITS):
        if all(float(f"{value:.{digits}g}") != float(f"{one:.{digits}g}") for one in different):
            return digits
    return _ALL_DIGITS


def apart(value: float, *others: float, digits: int = 3) -> str:
    """Like `plain`, with more digits if it would look equal to a number that it is set against."""
    return plain(value, digits_apart(value, others, digits))


def count(number: int | np.intp, one: str, many: str = "") -> str:
    """For example "1 point is" and "2 points are"."""
    return f"{number} {one if number == 1 else many or one + 's'}"
