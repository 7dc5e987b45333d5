"""The images Ψ(xᵢ) of (4.3), seen along their leading axes."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.arithmetic import FLOAT64, Floats
from svmviz.svm.gram import Gram
from svmviz.svm.inputs import read_points
from svmviz.svm.kernels import Kernel, read_kernel
from svmviz.svm.positivity import NotPositive, search


@dataclass(frozen=True, eq=False)
class Projection:
    """The images of N points in feature space, on a few orthogonal axes."""

    coordinates: Floats  # N × count: a row per point, about the mean of the images
    share: float  # of the images' variance that these axes keep


def leading_axes(X: ArrayLike, kernel: Kernel, count: int = 3) -> Projection:
    """The orthogonal projection of feature space that keeps the most variance on `count` axes.

    Args:
        X: N × d points.
        kernel: The kernel whose feature space is projected.
        count: How many axes to keep. Axes beyond the N-th hold zeros.

    Returns:
        The N × `count` coordinates, and the share of the variance that they keep.

    Raises:
        NotPositive: The kernel is not positive on these points, so it has no feature space.
        ValueError: `X` is malformed, or `count` is not a whole number from 1.
    """
    if not (isinstance(count, Integral) and count >= 1):
        raise ValueError(f"count must be a whole number, at least 1, not {count!r}.")
    gram = Gram.of(read_kernel(kernel), read_points(X, "X"), FLOAT64)
    points = gram.points  # centred, if the kernel allows it
    matrix = kernel(points, points)
    if direction := search(points, kernel, thorough=False):
        raise NotPositive(direction)
    matrix -= matrix.mean(axis=0)
    matrix -= matrix.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh(matrix)  # the least comes first
    variances = np.maximum(values[::-1], 0)
    axes = vectors[:, ::-1][:, :count]
    coordinates = np.zeros((len(matrix), count))
    coordinates[:, : axes.shape[1]] = axes * np.sqrt(variances[:count])
    share = float(variances[:count].sum() / variances.sum()) if variances.any() else 1.0
    return Projection(coordinates, share)
