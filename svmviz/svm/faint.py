"""The sign of a Gaussian rule far from its points, where every bump is below rounding.

There f is −b. If b is zero too, the sign is that of the nearer bumps, which logarithms still hold.
"""

import numpy as np

from svmviz.svm.arithmetic import FLOAT64, Floats
from svmviz.svm.kernels import Gaussian
from svmviz.svm.maps import apply_map

FAINT = 1e-12
_LARGEST_SYMMETRIC = 100


def log_ratio(kernel: Gaussian, X: Floats, beta: Floats, at: Floats) -> Floats:
    """log(positive bumps / negative bumps) at each row of `at`, and 0 for a tie."""
    places = apply_map(kernel.g, at)

    def log_sum(side: Floats) -> Floats:
        centres = apply_map(kernel.g, X[side > 0])
        exponents = (
            np.log(side[side > 0]) - FLOAT64.squared_distances(places, centres) / kernel.sigma**2
        )
        return np.asarray(np.logaddexp.reduce(exponents, axis=1))

    plus, minus = log_sum(beta), log_sum(-beta)
    return np.where(abs(plus - minus) <= FAINT * (1 + abs(plus)), 0.0, plus - minus)


def is_symmetric(kernel: Gaussian, X: Floats, y: Floats) -> bool:
    """Whether the points look the same from either class, as in a mirror. Then b is truly 0."""
    if y.sum() != 0 or len(y) > _LARGEST_SYMMETRIC:
        return False
    images = apply_map(kernel.g, X)
    squared = FLOAT64.squared_distances(images, images)
    signed = (squared / (squared.max() or 1)).round(11) * np.outer(y, y)
    plus, minus = (sorted(np.sort(signed[y == sign], axis=1).tolist()) for sign in (1, -1))
    return bool(plus == minus)
