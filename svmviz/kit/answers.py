"""Numbers as students type them, and when such a number is right."""

import math
import re
from fractions import Fraction

DIGITS = 3  # significant digits that a decimal must get right
ROUNDING = 5e-3  # the most that rounding to so many digits changes a number, as a share of it
_LARGEST = 10**30

_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")
_TIMES_TEN = re.compile(r"\s*[×x*·]\s*10(?:\^|(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]))")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d.,])")
_DECIMAL = r"[+-]?(?:\d{1,20}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:[eE][+-]?\d{1,2})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:/({_DECIMAL}))?(%?)", re.ASCII)


def read_number(typed: str, name: str) -> Fraction:
    """The value of 0.25, 0,25, 1/4, 25%, 2.5e-1 or 2.5 × 10⁻¹.

    Raises `ValueError`, with a message for the student about the field `name`.
    """
    text = _TIMES_TEN.sub("e", typed).translate(_LOWERED)
    text = re.sub(r"\s*([/+%-])\s*", r"\1", text).strip()
    if "/" in text:  # the parts of a fraction are whole, so there a comma marks thousands
        text = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)
    if _THOUSANDS.search(text):
        raise ValueError(f"A comma is unclear in {name}: write 1024, or 1.024.")
    match = _NUMBER.fullmatch(text)
    if not match:
        raise ValueError(f"Give {name} as a number, such as 2, −0.25 or 3/4.")
    above, below, per_cent = match.groups("1")
    numerator, denominator = (Fraction(part.replace(",", ".")) for part in (above, below))
    if not denominator:
        raise ValueError(f"Give {name} as a number: this fraction divides by 0.")
    value = numerator / denominator / (100 if per_cent else 1)
    if abs(value) > _LARGEST:
        raise ValueError(f"Give {name} as a number below 10³⁰.")
    return value


def is_decimal(typed: str) -> bool:
    return "." in typed or ("," in typed and "/" not in typed)


def is_right(typed: str, value: float) -> bool:
    """Whether a readable answer gives `value` to three significant digits.

    A decimal may have been rounded on the way. A whole number or a fraction is meant as it stands,
    so 1020 will do for 1024, and 1023 will not.
    """
    given = float(read_number(typed, "the answer"))
    if is_decimal(typed):
        return math.isclose(given, value, rel_tol=ROUNDING, abs_tol=1e-12)
    nudged = (value * (1 - 1e-13), value * (1 + 1e-13))  # a tie may be rounded either way
    roundings = (float(f"{one:.{digits}g}") for one in nudged for digits in range(DIGITS, 13))
    return any(math.isclose(given, one, rel_tol=1e-9, abs_tol=1e-12) for one in roundings)


def agree(one: float, other: float) -> bool:
    """Whether rounding could explain the gap between two sums of typed, positive numbers."""
    return math.isclose(one, other, rel_tol=2 * ROUNDING)
