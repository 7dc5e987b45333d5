"""Many samples, to watch the lemma and the theorem of the notes come true on average."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svmviz.portable.chance import Chance
from svmviz.svm.arithmetic import FLOAT64, Floats
from svmviz.svm.budget import check_time
from svmviz.svm.inputs import is_one_class, read_box
from svmviz.svm.kernels import Kernel
from svmviz.svm.optimum import Optimum
from svmviz.svm.precision import solve_lightly
from svmviz.svm.problem import FitRequest
from svmviz.svm.signs import SAFETY
from svmviz.svm.solution import SVM
from svmviz.theory.leave_one_out import folds, summarise
from svmviz.theory.populations import Population

FRESH_POINTS = 1000


class Trial(NamedTuple):
    """The three rates that one sample gives."""

    leave_one_out: float  # on m + 1 points
    risk: float  # of the fit to the first m of them, on fresh points
    support_rate: float  # N_SV/(m + 1)


class Sample(NamedTuple):
    """The points of one trial."""

    X: Floats  # m + 1 points
    y: Floats
    fresh: Floats  # the points that measure the risk
    truth: Floats  # their labels


def draw_sample(population: Population, m: int, rng: Chance) -> Sample:
    """m + 1 training points, and `FRESH_POINTS` more."""
    X, y = population.draw(rng, m + 1 + FRESH_POINTS)
    return Sample(X[: m + 1], y[: m + 1], X[m + 1 :], y[m + 1 :])


def measure(sample: Sample, kernel: Kernel, lam: float) -> Trial:
    """The three rates of one sample. Raises `NotSeparable` if λ = ∞ and it is not."""
    X, y, fresh, truth = sample
    check_time()
    if is_one_class(y):
        return Trial(leave_one_out=0, risk=float(np.mean(truth != y[0])), support_rate=0)
    whole = solve_lightly(FitRequest(X, y, kernel, read_box(lam, None)), None)
    refits = list(folds(whole))
    # If the last point has no fold, the fit without it is the whole fit.
    first_m = refits[-1].optimum if refits[-1].held_out == len(y) - 1 else whole
    positive = y[0] > 0 if first_m is None else is_positive(first_m, fresh)
    risk = np.count_nonzero(positive != (truth > 0)) / len(truth)
    result = summarise(whole, refits)
    return Trial(result.rate, risk, result.support_rate)


def samples(population: Population, m: int, seed: int) -> Iterator[Sample]:
    """An endless run of independent samples."""
    rng = Chance(seed)
    while True:
        yield draw_sample(population, m, rng)


def trials(
    population: Population, m: int, kernel: Kernel, lam: float, seed: int
) -> Iterator[Trial]:
    """`measure` of each of the `samples`."""
    for sample in samples(population, m, seed):
        yield measure(sample, kernel, lam)


def is_positive(optimum: Optimum, points: Floats) -> Floats:
    """Whether f ≥ 0 at each point. It is `SVM.predict`, with a short cut where floats are sure."""
    if optimum.arithmetic is FLOAT64:
        f = optimum.gram.times(optimum.beta, optimum.gram.place(points)) - optimum.b
        if abs(f).min() > SAFETY * optimum.blur:
            return np.asarray(f > 0)
    return np.asarray(SVM(optimum).predict(points) > 0)
