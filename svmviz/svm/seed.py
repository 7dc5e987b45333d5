"""A start near the optimum of a large linear problem with a box.

From β = 0 the active-set method takes a step for every point that ends at the box. An
interior-point method finds those points all at once, and leaves it a few steps and the certificate.
That method is PIQP, which is optional: without it the answer is the same, and comes more slowly.
"""

import numpy as np
from numpy.typing import NDArray

from svmviz.portable import is_installed, programmes
from svmviz.svm.arithmetic import Floats, to_float
from svmviz.svm.kernels import Linear
from svmviz.svm.problem import FitRequest

LARGE = 500  # points; below this the steps cost less than the set-up
_MOST_ENTRIES = 500_000  # of X: the other solver cannot be interrupted
_AT_A_BOUND = 1e-5


def seed_shares(request: FitRequest) -> Floats | None:
    """About α over its box at each point, or None if the problem is to be started from zero."""
    size, dimension = request.X.shape
    if request.box is None or not isinstance(request.kernel, Linear):
        return None
    if size <= max(LARGE, 10 * dimension) or size * dimension > _MOST_ENTRIES:
        return None
    if not is_installed("piqp"):
        return None
    weights = np.ones(size) if request.weights is None else request.weights
    largest_box = to_float(request.box) * weights.max()
    weights = weights / weights.max()
    # Each column is solved in its own units, where the box is worth C times its variance.
    with np.errstate(all="ignore"):
        centred = (request.X - request.X.mean(axis=0))[:, np.ptp(request.X, axis=0) > 0]
        spread = centred.std(axis=0)
        rows = np.vstack([(centred / spread).T * request.y, request.y]) * weights
        # Past these ends the points at the box hardly change, and the other solver would fail.
        boxes = (largest_box * spread**2).clip(1e-12, 1e6)
    if not np.isfinite(rows).all():
        return None
    shares = _interior_point(rows, boxes, weights)
    if not np.isfinite(shares).all():
        return None
    inside = (shares > _AT_A_BOUND) & (shares < 1 - _AT_A_BOUND)
    if np.count_nonzero(inside) > len(rows):
        _move_to_a_corner(shares, rows, inside)
    return np.where(shares < _AT_A_BOUND, 0.0, np.where(shares > 1 - _AT_A_BOUND, 1.0, shares))


def _interior_point(rows: Floats, C: Floats, weights: Floats) -> Floats:
    """The shares s, from 0 to 1, for which a = s · weight minimises ‖w‖²/2C − Σa.

    The constraints, whose coefficients are `rows`, are Σ a·y·x = w/C and Σ a·y = 0.
    """
    from svmviz.portable.compiled import interior_point  # slow to import, and seldom needed

    dimension = len(rows) - 1
    size = rows.shape[1]

    def pair(for_w: float | Floats, for_shares: float | Floats) -> Floats:
        return np.concatenate([np.full(dimension, for_w), np.full(size, for_shares)])

    solution = interior_point.minimise(
        curvature=pair(1 / C, 0.0),
        cost=pair(0.0, -weights),
        rows=np.hstack([-np.eye(dimension + 1, dimension) / C, rows]),
        lower=pair(-np.inf, 0.0),
        upper=pair(np.inf, 1.0),
    )
    return solution[dimension:]


def _move_to_a_corner(shares: Floats, rows: Floats, inside: NDArray[np.bool_]) -> None:
    """Move `shares` to a corner of the set of optima, where few points are free.

    Where α is not unique, an interior-point method ends in the middle of that set.
    """
    columns = rows[:, inside]
    corner = programmes.minimise(
        cost=np.arange(columns.shape[1]) / columns.shape[1],
        rows=columns,
        sums=rows @ shares - rows[:, ~inside] @ shares[~inside].round(),
        bounds=(0, 1),
        presolve=False,
    )
    shares[inside] = shares[inside].round() if corner is None else corner
