"""Section 4.2.4: the margin of a rule over the training and the shadow points together."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.svm.arithmetic import Floats
from svmviz.svm.inputs import is_one_class, read_box
from svmviz.svm.kernels import Kernel
from svmviz.svm.precision import solve_lightly
from svmviz.svm.problem import FitRequest
from svmviz.svm.solution import SVM
from svmviz.theory.bounds import margin_dimension
from svmviz.theory.risk_experiment import is_positive
from svmviz.theory.shattering import spread


class Transduction(NamedTuple):
    """A boxed rule on a training and a shadow sample, and the hard margin of its own labels."""

    guessed: Floats  # the boxed rule's labels, for all the points
    refit: SVM | None  # None if it gives them all one label
    R: float
    h: int | None
    r1: float  # the training error
    r2: float  # the shadow error


def transduce(X: Floats, y: Floats, N: int, kernel: Kernel, lam: float) -> Transduction:
    """The first N points train. The other labels serve only to measure r₂."""
    guessed = np.full(len(y), y[0])
    if not is_one_class(y[:N]):
        boxed = solve_lightly(FitRequest(X[:N], y[:N], kernel, read_box(lam, None)), None)
        guessed = np.where(is_positive(boxed, X), 1.0, -1.0)
    R = math.sqrt(spread(X, kernel).max())
    refit, h = None, None
    if not is_one_class(guessed):
        refit = SVM(solve_lightly(FitRequest(X, guessed, kernel, None), None))
        h = margin_dimension(R / refit.margin)
    wrong = guessed != y
    return Transduction(
        guessed, refit, R=R, h=h, r1=float(wrong[:N].mean()), r2=float(wrong[N:].mean())
    )
