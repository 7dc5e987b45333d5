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
    coordinates: Floats  # a row per point, about the mean of the images
    share: float  # of the images' variance that these axes keep


def leading_axes(X: ArrayLike, kernel: Kernel, count: int = 3) -> Projection:
    """The orthogonal projection of feature space that keeps the most variance on `count` axes."""
    if not (isinstance(count, Integral) and count >= 1):
        raise ValueError(f"count must be a whole number, at least 1, not {count!r}.")
    points = Gram.of(
        read_kernel(kernel), read_points(X, "X"), FLOAT64
    ).points  # centred, if it may be
    matrix = kernel(points, points)
    if direction := search(points, kernel, thorough=False):
        raise NotPositive(direction)
    matrix -= matrix.mean(axis=0)
    matrix -= matrix.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh(matrix)
    values, vectors = np.maximum(values[::-1], 0), vectors[:, ::-1][:, :count]
    coordinates = np.zeros((len(matrix), count))
    coordinates[:, : vectors.shape[1]] = vectors * np.sqrt(values[:count])
    return Projection(
        coordinates, float(values[:count].sum() / values.sum()) if values.any() else 1.0
    )
