"""Floats of any precision, by MPFR."""

from contextlib import AbstractContextManager
from typing import Any

import gmpy2

long_float = gmpy2.mpfr
exp = gmpy2.exp
tanh = gmpy2.tanh


def precision(bits: int) -> AbstractContextManager[Any]:
    context: AbstractContextManager[Any] = gmpy2.context(precision=bits)
    return context


def inverse_root(value: Any) -> float:
    return float(gmpy2.rec_sqrt(gmpy2.mpfr(value, 128)))
