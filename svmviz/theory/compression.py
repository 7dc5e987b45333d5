"""Section 4.2.1: a few training points that fix the whole rule."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from svmviz.portable.chance import Chance
from svmviz.svm.arithmetic import Floats, Indices
from svmviz.svm.solution import SVM

# The hard-margin SVM of some points. The second argument tells one use from another.
HardFit: TypeAlias = Callable[[Floats, Floats, str], SVM]


class NoCompressionSet(Exception):
    """The points have no compression set at this box. The message says why."""


class Compression(NamedTuple):
    """A compression set, and the rule that it fixes."""

    J: Indices
    rule: SVM  # f_J, fitted to the points of J alone
    eta: float  # J holds the points whose α is above this
    errors: Indices  # counted afresh, on all the training points


def compress(boxed: SVM, share: float, hard_fit: HardFit) -> Compression:
    """Drop the points at their limit, refit, and keep the α above η = `share` of the largest.

    Raises `NoCompressionSet` if that leaves no point of one of the classes.
    """
    X, y = boxed.X, boxed.y
    kept = np.setdiff1d(np.arange(len(y)), boxed.at_box)
    if not len(kept):
        raise NoCompressionSet("every training point is at its limit, so none is left to refit")
    if len(set(y[kept])) == 1:
        raise NoCompressionSet("the training points below their limit are all of one class")
    refit = hard_fit(X[kept], y[kept], "refit")
    eta = share * float(refit.alpha.max())
    J = kept[refit.alpha > eta]
    if len(set(y[J])) < 2:
        raise NoCompressionSet("η leaves no point of one of the classes")
    rule = refit if len(J) == len(refit.support) else hard_fit(X[J], y[J], "thresholded")
    return Compression(J=J, rule=rule, eta=eta, errors=np.flatnonzero(rule.predict(X) != y))


def split(size: int, seed: int) -> tuple[Indices, Indices]:
    """A training half and a shadow half, at random. One more point moves at most one other."""
    order = np.argsort(Chance(seed).random(size))
    return np.sort(order[: size // 2]), np.sort(order[size - size // 2 :])
