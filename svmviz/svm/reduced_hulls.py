"""Reduced hulls: the means of a class in which no point weighs more than μ."""

import math

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.arithmetic import Floats
from svmviz.svm.hulls import closest_points
from svmviz.svm.inputs import read_labels, read_points


def reduced_hull(points: ArrayLike, mu: float) -> Floats:
    """Its corners in the plane, anticlockwise. μ = 1 gives the hull, and μ = 1/N the mean."""
    given = read_points(points, "points", 2)
    if not mu * len(given) >= 1 - 1e-9:
        raise ValueError(f"mu must be at least 1/{len(given)}, so that the weights can sum to 1.")
    centre = given.mean(axis=0)
    scale = np.where(np.ptp(given, axis=0) > 0, np.ptp(given, axis=0), 1)
    unit, cap = (given - centre) / scale, min(max(mu, 1 / len(given)), 1)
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
        is_new = gain > 1e-13 * np.hypot(*along.T) + 1e-26
        is_open[edges] = is_new
        corners = np.insert(corners, edges[is_new] + 1, found[is_new], axis=0)
        is_open = np.insert(is_open, edges[is_new] + 1, True)
    distinct = abs(corners - np.roll(corners, 1, axis=0)).max(axis=1) > 1e-13
    return np.asarray(centre + scale * (corners[distinct] if distinct.any() else corners[:1]))


def parting_mu(X: ArrayLike, y: ArrayLike) -> float:
    """The two reduced hulls are apart exactly when μ is below this; inf if the hulls are apart."""
    from scipy.optimize import linprog  # slow to import

    points = read_points(X, "X")
    labels = read_labels(y, len(points))
    if closest_points(points, labels).v.any():
        return math.inf
    unit = (points - points[0]) / np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1)
    # The most weight, at 1 a point, that can balance: it is 2/μ for a common point's least cap μ.
    balance = (np.column_stack([unit, np.ones(len(unit))]) * labels[:, None]).T
    weight = -linprog(
        -np.ones(len(unit)), A_eq=balance, b_eq=np.zeros(len(balance)), bounds=(0, 1)
    ).fun
    return float(2 / max(weight, 2))
