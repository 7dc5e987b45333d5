"""Convex hulls as indices of their points, by Qhull."""

import numpy as np
from scipy.spatial import ConvexHull

from svmviz.portable.arrays import Floats, Indices


def corners(points: Floats) -> Indices:
    return np.asarray(ConvexHull(points).vertices, dtype=np.intp)


def triangles(points: Floats) -> Indices:
    # The option QJ lets the hull be flat.
    return np.asarray(ConvexHull(points, qhull_options="QJ").simplices, dtype=np.intp)
