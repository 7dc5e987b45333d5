"""Standardise the points, and bring their own units back.

The mean and the factor are short decimals, and the map is applied exactly. So points that were
collinear stay collinear, and no verdict on separability changes.
"""

import math

import numpy as np

from svmviz.scene.scene import Data, Refusal
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Indices, decimal, to_float

DIGITS = 5


def standardise(
    data: Data, *, rows: Indices | None = None, held_out_seed: int | None = None
) -> Data:
    """Give each axis mean 0 and standard deviation 1. That is a different problem.

    With `rows`, the scales come from those points alone: the ones that `held_out_seed` leaves
    for training. Raises `Refusal` for fewer than two points.
    """
    if data.standardised:
        return data
    X, _ = data.arrays()
    if rows is not None:
        X = X[rows]
    if len(X) < 2:
        raise Refusal("Standardising needs at least two points.")
    factors = [float(f"{1 / axis.std():.{DIGITS}g}") if np.ptp(axis) else 1.0 for axis in X.T]
    means = [_tidy(float(axis.mean()), f) for axis, f in zip(X.T, factors, strict=True)]
    scores = [list(map(_score, point, means, factors)) for point in data.points]
    units = {"mean": means, "factor": factors, "held_out_seed": held_out_seed}
    return data.but(points=scores, standardised=units, stretched=False).fitted()


def restore_units(data: Data) -> Data:
    """Undo `standardise`. A point that has not moved gets its own coordinates back."""
    if (units := data.standardised) is None:
        return data
    points = [list(map(_value, point, units.mean, units.factor)) for point in data.points]
    window = Window.around(data.window.corners / units.factor + units.mean, padding=0)
    return data.but(points=points, standardised=None, window=window).fitted()


def _tidy(value: float, factor: float) -> float:
    """Round to about `DIGITS` decimals of the axis's standard deviation, which is 1/`factor`."""
    return round(value, DIGITS + math.floor(math.log10(factor)))


def _score(value: float, mean: float, factor: float) -> float:
    return to_float((decimal(value) - decimal(mean)) * decimal(factor))


def _value(score: float, mean: float, factor: float) -> float:
    """The decimal that had this score, or a short one for a point placed since."""
    value = to_float(decimal(score) / decimal(factor) + decimal(mean))
    is_short = round(score, DIGITS) == score
    most_digits = 12 if is_short else 17
    roundings = (float(f"{value:.{digits}g}") for digits in range(1, most_digits + 1))
    for candidate in (0.0, *roundings):
        if _score(candidate, mean, factor) == score:
            return candidate
    return _tidy(value, factor) if is_short else value
