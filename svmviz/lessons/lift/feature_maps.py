"""The three lifts into three dimensions, each with the kernel that it has."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmviz.kit import Floats, Kernel, Linear, Polynomial
from svmviz.svm.kernels import Outer


_AS_IT_IS = np.eye(3)
_ON_ITS_TIP = np.array([[1, 0, 1], [-1, 0, 1], [0, math.sqrt(2), 0]]) / math.sqrt(2)


class FeatureMap(NamedTuple):
    names: tuple[str, str, str]  # of its features, in LaTeX
    kernel: Kernel
    features: Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]
    pose: Floats = _AS_IT_IS  # each row is a feature's direction in the picture, of length 1

    def __call__(self, points: Floats) -> Floats:
        """The images of points, whose coordinates are the last axis."""
        return np.stack(self.features(points[..., 0], points[..., 1]), axis=-1)

    def standing(self, points: Floats) -> Floats:
        """The images, as they stand in the picture."""
        return self(points) @ self.pose

    @property
    def rises_straight(self) -> bool:
        """Whether each image stands right over its point."""
        return self.names[:2] == ("x_1", "x_2")


FEATURE_MAPS = {
    "bowl": FeatureMap(
        names=("x_1", "x_2", "x_1^2 + x_2^2"),
        kernel=Linear() + Outer("|x|^2"),
        features=lambda x1, x2: (x1, x2, x1 * x1 + x2 * x2),
    ),
    "saddle": FeatureMap(
        names=("x_1", "x_2", "x_1 x_2"),
        kernel=Linear() + Outer("x1*x2"),
        features=lambda x1, x2: (x1, x2, x1 * x2),
    ),
    "cone": FeatureMap(
        names=("x_1^2", "x_2^2", r"\sqrt{2} \cdot x_1 x_2"),
        kernel=Polynomial(degree=2, offset=0),
        features=lambda x1, x2: (x1 * x1, x2 * x2, math.sqrt(2) * x1 * x2),
        pose=_ON_ITS_TIP,
    ),
}
