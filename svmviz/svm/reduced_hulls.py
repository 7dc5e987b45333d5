"""Reduced hulls: the means of a class in which no point weighs more than μ."""

import math

import numpy as np
from numpy.typing import ArrayLike

from svmviz.portable import programmes
from svmviz.svm.arithmetic import RATIONAL, Floats, Number, to_float
from svmviz.svm.budget import Deadline, within
from svmviz.svm.hulls import closest_points
from svmviz.svm.inputs import read_labelled, read_points
from svmviz.svm.kernels import Linear
from svmviz.svm.precision import StartingPoint, solve_exactly
from svmviz.svm.problem import FitRequest

_AT_ONE = 1 - 1e-9
_SAME_PLACE = 1e-13  # a smaller share of the points' extent is rounding error


def reduced_hull(points: ArrayLike, mu: float) -> Floats:
    """The reduced hull of points in the plane: their means in which no weight is above μ.

    Args:
        points: N × 2 points.
        mu: The cap μ, at least 1/N. μ = 1 gives the convex hull, and μ = 1/N the mean.

    Returns:
        The M × 2 corners, anticlockwise. M is 2 for a segment and 1 for a point.

    Raises:
        ValueError: The points are malformed, or `mu` is below 1/N.
    """
    given = read_points(points, "points", 2)
    if not mu * len(given) >= 1 - 1e-9:
        raise ValueError(f"mu must be at least 1/{len(given)}, so that the weights can sum to 1.")
    centre = given.mean(axis=0)
    scale = np.where(np.ptp(given, axis=0) > 0, np.ptp(given, axis=0), 1)
    unit = (given - centre) / scale
    cap = min(max(mu, 1 / len(given)), 1)
    weights = np.clip(1 - cap * np.arange(len(given)), 0, cap)  # μ, μ, …, the remainder, 0, …

    def furthest(directions: Floats) -> Floats:
        order = np.argsort(-directions @ unit.T, axis=1, kind="stable")
        return np.asarray(weights @ unit[order])

    # Push each open edge out along its normal, until none finds a new corner.
    corners = furthest(np.array([(1.0, 0), (0, 1), (-1, 0), (0, -1)]))
    is_open = np.ones(4, dtype=bool)
    while is_open.any():
        edges = np.flatnonzero(is_open)
        along = (np.roll(corners, -1, axis=0) - corners)[edges]
        normals = np.column_stack([along[:, 1], -along[:, 0]])
        found = furthest(normals)
        gain = ((found - corners[edges]) * normals).sum(axis=1)
        is_new = gain > _SAME_PLACE * np.hypot(*along.T) + _SAME_PLACE**2
        is_open[edges] = is_new
        corners = np.insert(corners, edges[is_new] + 1, found[is_new], axis=0)
        is_open = np.insert(is_open, edges[is_new] + 1, True)
    distinct = abs(corners - np.roll(corners, 1, axis=0)).max(axis=1) > _SAME_PLACE
    return np.asarray(centre + scale * (corners[distinct] if distinct.any() else corners[:1]))


def parting_mu(X: ArrayLike, y: ArrayLike, *, time_limit: float = 60) -> float:
    """The cap μ below which the two reduced hulls are apart.

    Give each point a weight from 0 to 1, so that the two classes balance: Σ weight·y·x = 0 and
    Σ weight·y = 0. The greatest total weight is 2/μ. By duality it is also the least total slack
    of any hyperplane, which is the slack of the SVM with a large enough box.

    Args:
        X: N × d points.
        y: N labels, each +1 or −1, with both classes present.
        time_limit: Seconds for the computation.

    Returns:
        That cap, or inf if the whole hulls are apart.

    Raises:
        Undecided: The time ran out.
        ValueError: The points or the labels are malformed.
    """
    points, labels = read_labelled(X, y)
    with within(Deadline(time_limit)):
        if closest_points(points, labels).v.any():
            return math.inf
        box = _large_enough_box(points)
        weights = _rough_weights(points, labels)
        start = StartingPoint(RATIONAL.convert(weights * labels) * box, at_box=weights > _AT_ONE)
        optimum = solve_exactly(FitRequest(points, labels, Linear(), box), start)
    least_slack = np.maximum(-optimum.clearance, 0).sum()
    return to_float(2 / max(least_slack, 2))


def _large_enough_box(points: Floats) -> Number:
    """A C at which the total slack is within 2⁻⁸⁰ of the least.

    The excess is at most ‖w‖²/2C for any w of least slack. One such w solves a linear system in
    the points, so Cramer's rule bounds its length.
    """
    exact = RATIONAL.read_all(points)
    dimension = min(points.shape)
    unit = math.lcm(*(int(value.denominator) for value in exact.flat))
    largest = max(1, abs(exact).max() * unit)
    longest_w = unit * points.shape[1] * math.factorial(dimension + 1) * largest**dimension
    return RATIONAL.number(2**80 * longest_w**2)


def _rough_weights(points: Floats, labels: Floats) -> Floats:
    """The weights of `parting_mu`, roughly, from a linear programme. They spare most steps."""
    extent = np.ptp(points, axis=0)
    unit = (points - points[0]) / np.where(extent > 0, extent, 1)
    balance = (np.column_stack([unit, np.ones(len(unit))]) * labels[:, None]).T
    weights = programmes.minimise(
        -np.ones(len(unit)), balance, np.zeros(len(balance)), bounds=(0, 1)
    )
    return np.zeros(len(unit)) if weights is None else weights
