"""The proof that two classes cannot be separated."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from svmviz.svm.arithmetic import RATIONAL, Floats, Indices, Numbers, to_floats
from svmviz.svm.kernels import Linear
from svmviz.svm.problem import FitRequest


@dataclass(frozen=True, eq=False)
class Witness:
    """A mixture of positive points that equals a mixture of negative points in feature space."""

    weights: Floats  # one per point, of sum 1 within each class
    plus: Indices  # the positive points with a weight
    minus: Indices  # the negative points with a weight
    point: Floats | None  # the common point; None if it exists only in feature space


class NotSeparable(ValueError):
    """The hulls of the two classes meet (Lemma 4.1.2), as `witness` shows."""

    def __init__(self, message: str, witness: Witness) -> None:
        super().__init__(message, witness)
        self.witness = witness
        self._weights: Numbers = witness.weights  # as exact fractions, where the solver has them

    def __str__(self) -> str:
        return str(self.args[0])


def hulls_meet(request: FitRequest, ray: Numbers) -> NotSeparable:
    """The verdict from an exact direction of β that has Σβ = 0 and leaves w = 0."""
    plus, minus = np.flatnonzero(ray > 0), np.flatnonzero(ray < 0)
    weights = abs(ray) / ray[plus].sum()
    is_pair = len(plus) == len(minus) == 1 and np.array_equal(request.X[plus], request.X[minus])
    point = None
    if is_pair or isinstance(request.kernel, Linear):
        point = to_floats(weights[plus] @ RATIONAL.read_all(request.X[plus]))
    if is_pair:
        cause = f"points {plus[0]} and {minus[0]} are identical and have opposite labels"
    elif point is not None:
        cause = f"both convex hulls contain the point {tuple(point.tolist())}"
    elif len(plus) == len(minus) == 1:
        cause = (
            f"the kernel gives points {plus[0]} and {minus[0]} one image, and their labels differ"
        )
    else:
        cause = "their convex hulls meet in the kernel's feature space"
    verdict = NotSeparable(
        f"The classes are not separable: {cause}. Give lam or C to allow errors.",
        Witness(weights=to_floats(weights), plus=plus, minus=minus, point=point),
    )
    verdict._weights = weights
    return verdict


def refuse_identical_pair(request: FitRequest) -> None:
    """Raise if two points that the kernel cannot tell apart have opposite labels."""
    first_at: dict[Hashable, int] = {}
    for index, fingerprint in enumerate(request.kernel._fingerprints(request.X)):
        first = first_at.setdefault(fingerprint, index)
        if request.y[first] != request.y[index]:
            ray = np.zeros(len(request.y))
            ray[[first, index]] = request.y[[first, index]]
            raise hulls_meet(request, RATIONAL.convert(ray))
