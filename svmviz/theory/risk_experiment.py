"""Many samples, to watch the lemma and the theorem of the notes come true on average."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from svmviz.svm.arithmetic import FLOAT64, Floats
from svmviz.svm.budget import check_time
from svmviz.svm.inputs import read_box
from svmviz.svm.kernels import Kernel
from svmviz.svm.optimum import Optimum
from svmviz.svm.precision import solve_lightly
from svmviz.svm.problem import Task
from svmviz.svm.solution import SVM
from svmviz.theory.leave_one_out import folds, summarise
from svmviz.theory.populations import Population

FRESH_POINTS = 1000


class Trial(NamedTuple):
    leave_one_out: float  # on m + 1 points
    risk: float  # of the fit to the first m of them, on fresh points
    support_rate: float  # N_SV/(m + 1)


def samples(
    population: Population, m: int, seed: int
) -> Iterator[tuple[Floats, Floats, Floats, Floats]]:
    """m + 1 points and their labels, then the fresh ones."""
    rng = np.random.default_rng(seed)
    for _ in count():
        X, y = population.draw(rng, m + 1 + FRESH_POINTS)
        yield X[: m + 1], y[: m + 1], X[m + 1 :], y[m + 1 :]


def trials(
    population: Population, m: int, kernel: Kernel, lam: float, seed: int
) -> Iterator[Trial]:
    box = read_box(lam, None)
    for X, y, fresh, truth in samples(population, m, seed):
        check_time()
        if abs(y.sum()) == len(y):
            yield Trial(0, float(np.mean(truth != y[0])), 0)
            continue
        whole = solve_lightly(Task(X, y, kernel, box), None)
        refits = list(folds(whole))
        first_m = refits[-1].optimum if refits[-1].held_out == m else whole
        positive = y[0] > 0 if first_m is None else is_positive(first_m, fresh)
        result = summarise(whole, refits)
        yield Trial(
            result.rate, np.count_nonzero(positive != (truth > 0)) / len(truth), result.support_rate
        )


def is_positive(optimum: Optimum, points: Floats) -> Floats:
    """Whether f ≥ 0. Random points fall on no tie, so floats will do where they did for the fit."""
    if optimum.arithmetic is not FLOAT64:
        return np.asarray(SVM(optimum).decision(points) >= 0)
    return np.asarray(optimum.gram.times(optimum.beta, optimum.gram.place(points)) >= optimum.b)
