"""Normal numbers from random bits, by Marsaglia and Tsang's ziggurat (2000).

The right half of the curve exp(−x²/2) is covered by 256 layers of equal area. A word of 64 bits
picks a layer, a sign and a place x along the layer. Nearly always, all of the layer above x is
under the curve, and x is the result. Otherwise the words that follow decide.

Stored samples rest on which bit does what here, so none of that may change.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import PCG64
from numpy.typing import NDArray

_LAYERS = 256
_TAIL_START = 3.6541528853610088  # the one value with which the last layer ends at the curve's top


def _curve(x: float) -> float:
    return math.exp(-x * x / 2)


# Layer 0 is the lowest, and includes the tail. The others are numbered from the top down.
_AREA = _TAIL_START * _curve(_TAIL_START) + math.sqrt(math.pi / 2) * math.erfc(_TAIL_START / 2**0.5)


def _corners() -> list[float]:
    """The places where the curve passes from one layer to the next, from 0 to the tail."""
    corners = [_TAIL_START]
    while len(corners) < _LAYERS - 1:
        top = _curve(corners[-1]) + _AREA / corners[-1]
        corners.append(math.sqrt(-2 * math.log(top)))
    return [0.0, *reversed(corners)]


_CORNERS = _corners()
_WIDTHS = np.array([_AREA / _curve(_TAIL_START), *_CORNERS[1:]])
_WIDTHS_UNDER_CURVE = np.array([_TAIL_START, *_CORNERS[:-1]])


def normals(bits: PCG64, count: int) -> NDArray[np.float64]:
    """`count` numbers with mean 0 and spread 1."""
    found = np.empty(0)
    while len(found) < count:
        found = np.concatenate([found, _from_words(bits, count - len(found))])
    return found


def _from_words(bits: PCG64, count: int) -> NDArray[np.float64]:
    """The numbers that the next `count` words give, which may be a few less than `count`."""
    words = bits.random_raw(count)
    layers = (words & 0xFF).astype(np.intp)
    is_negative = (words & 0x100) > 0
    x = (words >> 9 & 2**52 - 1) / 2**52 * _WIDTHS[layers]
    is_kept = x < _WIDTHS_UNDER_CURVE[layers]
    unread = 0

    def uniform() -> float:
        """From the next word, which then gives no number of its own."""
        nonlocal unread
        if unread < count:
            word, is_kept[unread] = words.item(unread), False
        else:
            word = bits.random_raw()
        unread += 1
        return float(word >> 11) / 2**53

    for k in np.flatnonzero(~is_kept).tolist():
        if k < unread:
            continue
        unread = k + 1
        if layer := layers.item(k):
            top, bottom = _curve(_CORNERS[layer - 1]), _curve(_CORNERS[layer])
            is_kept[k] = bottom + (top - bottom) * uniform() < _curve(x.item(k))
        else:
            x[k] = _in_tail(uniform)
            is_kept[k] = True
            is_negative[k] = words.item(k) >> 17 & 1
    return np.asarray(np.where(is_negative, -x, x)[is_kept])


def _in_tail(uniform: Callable[[], float]) -> float:
    while True:
        beyond = -math.log1p(-uniform()) / _TAIL_START
        if -2 * math.log1p(-uniform()) > beyond**2:
            return _TAIL_START + beyond
