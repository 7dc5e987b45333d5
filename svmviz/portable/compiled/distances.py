"""Distances between points, by SciPy."""

import numpy as np
from scipy.spatial.distance import cdist

from svmviz.portable.arrays import Floats


def squared(left: Floats, right: Floats) -> Floats:
    return np.asarray(cdist(left, right, "sqeuclidean"))
