"""The three lifts into three dimensions, each with the kernel that it has."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Kernel, Linear, Outer, Polynomial


class FeatureMap(NamedTuple):
    formula: str  # of its three features
    kernel: Kernel
    features: Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]

    def __call__(self, points: Floats) -> Floats:
        """The images, of shape (N, 3), of points of shape (N, 2)."""
        return np.column_stack(self.features(points[:, 0], points[:, 1]))


FEATURE_MAPS = {
    "bowl": FeatureMap(
        formula="x₁, x₂, x₁² + x₂²",
        kernel=Linear() + Outer("|x|^2"),
        features=lambda x1, x2: (x1, x2, x1 * x1 + x2 * x2),
    ),
    "saddle": FeatureMap(
        formula="x₁, x₂, x₁x₂",
        kernel=Linear() + Outer("x1*x2"),
        features=lambda x1, x2: (x1, x2, x1 * x2),
    ),
    "cone": FeatureMap(
        formula="x₁², x₂², √2x₁x₂",
        kernel=Polynomial(degree=2, offset=0),
        features=lambda x1, x2: (x1 * x1, x2 * x2, math.sqrt(2) * x1 * x2),
    ),
}
