"""The shortest vector between the two convex hulls (Lemma 4.1.2), and the box that allows it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.arithmetic import Floats, to_floats
from svmviz.svm.kernels import Kernel
from svmviz.svm.multipliers import least_ceiling
from svmviz.svm.solution import LINEAR, SVM, fit
from svmviz.svm.witness import NotSeparable


@dataclass(frozen=True, eq=False)
class ClosestPoints:
    """A closest pair of points of the hulls. v is unique; the pair need not be."""

    plus: Floats  # in X₊
    minus: Floats  # in X₋
    v: Floats  # v* = plus − minus
    weights: Floats  # each point's share in `plus` or in `minus`


def closest_points(X: ArrayLike, y: ArrayLike) -> ClosestPoints:
    """Where the convex hulls of the two classes come closest (Lemma 4.1.2).

    Args:
        X: N × d points.
        y: N labels, each +1 or −1, with both classes present.

    Returns:
        A closest pair, the vector v* between them, and the N weights that make the pair.
        If the hulls meet, v* is zero and the pair is a common point, twice.

    Raises:
        ValueError: The points or the labels are malformed.
        Undecided: No answer was certified within the default time limit of `fit`.
    """
    try:
        return closest_points_of(fit(X, y))
    except NotSeparable as verdict:
        point = np.asarray(verdict.witness.point)
        return ClosestPoints(
            plus=point, minus=point.copy(), v=np.zeros_like(point), weights=verdict.witness.weights
        )


def hull_weights(svm: SVM) -> Floats:
    """Each class's α scaled to sum to 1: the weights of the ends of the shortest vector."""
    return np.asarray(svm.alpha / (svm.alpha.sum() / 2))


def closest_points_of(svm: SVM) -> ClosestPoints:
    """Read them off a linear solution. With a box, they are those of the reduced hulls."""
    optimum = svm._optimum
    weights = abs(optimum.beta) * 2 / optimum.total_alpha
    plus, minus = (
        weights[side] @ optimum.gram.points[side]
        for side in (np.flatnonzero(optimum.beta > 0), np.flatnonzero(optimum.beta < 0))
    )
    centre = optimum.arithmetic.read_all(optimum.gram.centre)
    return ClosestPoints(
        plus=to_floats(plus + centre),
        minus=to_floats(minus + centre),
        v=to_floats(plus - minus),
        weights=to_floats(weights),
    )


def box_threshold(X: ArrayLike, y: ArrayLike, *, kernel: Kernel = LINEAR) -> float:
    """C*: the box gives the canonical hyperplane exactly when λ² ≥ C* (Cor 4.1.6).

    Args:
        X: N × d points.
        y: N labels, each +1 or −1, with both classes present.
        kernel: The kernel, linear by default.

    Returns:
        The least possible max αᵢ over all the optimal α of the hard margin.

    Raises:
        NotSeparable: No box is large enough. The other errors are those of `fit`.
    """
    return box_threshold_of(fit(X, y, kernel=kernel))


def box_threshold_of(hard_margin: SVM) -> float:
    """The C* of `box_threshold`, from a hard margin that is already fitted."""
    return least_ceiling(hard_margin._optimum)
