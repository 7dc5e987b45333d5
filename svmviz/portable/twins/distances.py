"""Distances between points."""

import numpy as np

from svmviz.portable.arrays import Floats


def squared(left: Floats, right: Floats) -> Floats:
    """The M × N matrix of ‖x − x′‖², for the M rows of `left` and the N rows of `right`."""
    total = np.zeros((len(left), len(right)))
    with np.errstate(over="ignore"):
        for ours, theirs in zip(left.T, right.T, strict=True):
            gaps = np.subtract.outer(ours, theirs, dtype=float)
            total += np.square(gaps, out=gaps)
    return total
