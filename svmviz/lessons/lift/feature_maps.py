"""The three lifts into three dimensions, each with the kernel that it has."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmviz.kit import Floats, Kernel, Linear, Polynomial
from svmviz.svm.kernels import Outer


class FeatureMap(NamedTuple):
    formula: str  # of its three features, in LaTeX
    kernel: Kernel
    features: Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]

    def __call__(self, points: Floats) -> Floats:
        """The images, of shape (N, 3), of points of shape (N, 2)."""
        return np.column_stack(self.features(points[:, 0], points[:, 1]))


FEATURE_MAPS = {
    "bowl": FeatureMap(
        formula="x_1, x_2, x_1^2 + x_2^2",
        kernel=Linear() + Outer("|x|^2"),
        features=lambda x1, x2: (x1, x2, x1 * x1 + x2 * x2),
    ),
    "saddle": FeatureMap(
        formula="x_1, x_2, x_1 x_2",
        kernel=Linear() + Outer("x1*x2"),
        features=lambda x1, x2: (x1, x2, x1 * x2),
    ),
    "cone": FeatureMap(
        formula=r"x_1^2, x_2^2, \sqrt{2} x_1 x_2",
        kernel=Polynomial(degree=2, offset=0),
        features=lambda x1, x2: (x1 * x1, x2 * x2, math.sqrt(2) * x1 * x2),
    ),
}
