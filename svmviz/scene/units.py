"""Standardise the points, and bring their own units back."""

import numpy as np

from svmviz.scene.scene import Data, Refusal, Units
from svmviz.scene.window import Window

DECIMALS = 6


def standardise(data: Data) -> Data:
    """Give each axis mean 0 and standard deviation 1. That is a different problem."""
    if data.standardised:
        return data
    X, _ = data.arrays()
    if len(X) < 2:
        raise Refusal("Standardising needs at least two points.")
    deviation = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    units = Units(mean=X.mean(axis=0).tolist(), deviation=deviation.tolist())
    scores = ((X - units.mean) / units.deviation).round(DECIMALS) + 0.0
    return data.but(
        points=scores.tolist(), standardised=units, stretched=False, window=Window.around(scores)
    )


def restore_units(data: Data) -> Data:
    if (units := data.standardised) is None:
        return data
    points = [
        [_shortest_value(*axis) for axis in zip(point, units.mean, units.deviation, strict=True)]
        for point in data.points
    ]
    extent = np.array(points) if points else data.window.corners * units.deviation + units.mean
    return data.but(points=points, standardised=None, window=Window.around(extent))


def _shortest_value(score: float, mean: float, deviation: float) -> float:
    """The shortest decimal with this standard score, which is the one that it was made from."""
    value = mean + score * deviation
    candidates = (0.0, *(float(f"{value:.{digits}g}") for digits in range(1, 18)))
    slack = 0.501 * 10**-DECIMALS * deviation
    return next(candidate for candidate in candidates if abs(candidate - value) <= slack)
