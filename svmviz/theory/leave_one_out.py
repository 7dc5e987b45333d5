"""The leave-one-out error of the notes, and its bound by the number of support vectors."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.arithmetic import FLOAT64, RATIONAL, Floats, Indices, to_float
from svmviz.svm.budget import Deadline, Undecided, within
from svmviz.svm.faint import is_symmetric
from svmviz.svm.inputs import read_box, read_labels, read_points
from svmviz.svm.kernels import Gaussian, Kernel
from svmviz.svm.optimum import Optimum
from svmviz.svm.precision import Effort, Guess, in_long_floats, solve, solve_lightly
from svmviz.svm.problem import Task
from svmviz.svm.solution import LINEAR, SVM, read_task

# A held-out f this small may be a tie, which only the certified answer can tell.
_NEAR_A_TIE = 1e-4
_OUT_OF_REACH = 1e-280  # of the longest floats


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    errors: Indices  # points that the fit without them puts strictly on the wrong side
    ties: Indices  # points at which that fit has f = 0, which predicts +1
    rate: float  # the share of errors and of ties on −1 points
    support_rate: float  # the share of points with α > 0 in the whole fit


class Fold(NamedTuple):
    held_out: int
    optimum: Optimum | None  # None if one class is left, which is then the prediction
    value: float  # of f at the held-out point


def folds(whole: Optimum) -> Iterator[Fold]:
    """The fits without each point that matters. Without any other, f stays as it is."""
    task = whole.task
    holds_b = np.minimum(abs(whole.u - whole.low), abs(whole.u - whole.high)) <= whole.blur
    for index in np.flatnonzero((whole.beta != 0) | holds_b).tolist():
        rest = np.arange(len(task.y)) != index
        part = Task(task.X[rest], task.y[rest], task.kernel, task.box)
        if abs(part.y.sum()) == len(part.y):
            yield Fold(index, None, part.y[0])
            continue
        guess, point = Guess(whole.beta[rest], whole.at_box[rest]), task.X[index : index + 1]
        optimum = solve_lightly(part, guess)
        if optimum.arithmetic is FLOAT64:
            value = optimum.gram.times(optimum.beta, optimum.gram.place(point))[0] - optimum.b
            if abs(value) > _NEAR_A_TIE:
                yield Fold(index, optimum, value)
                continue
            optimum = solve(part, guess, Effort.FULL)
        yield Fold(index, optimum, _settled_value(optimum, point))


def _settled_value(optimum: Optimum, point: Floats) -> float:
    """f at a point, with as many bits as its sign needs."""
    task, value = optimum.task, float(SVM(optimum).decision(point)[0])
    if optimum.arithmetic is RATIONAL or abs(value) > _OUT_OF_REACH:
        return value
    for finer in in_long_floats(optimum):
        with finer.arithmetic.context():
            precise = finer.gram.times(finer.beta, finer.gram.place(point))[0] - finer.b
            if abs(precise) > finer.blur:
                return to_float(precise)
    if abs(task.kernel(task.X[optimum.beta != 0], point)).max() > _OUT_OF_REACH:
        return 0.0  # its terms are in plain sight, and cancel
    if isinstance(task.kernel, Gaussian) and is_symmetric(task.X, task.y):
        return value
    raise Undecided("At a held-out point, f is too near 0 for 1024 bits. Try a wider kernel.")


def summarise(whole: Optimum, refits: list[Fold]) -> LeaveOneOut:
    y = whole.task.y
    held_out: Floats = y.copy()  # a point that was not refitted is outside the band
    for fold in refits:
        held_out[fold.held_out] = fold.value
    wrong = np.count_nonzero((held_out >= 0) != (y > 0))
    errors, ties = np.flatnonzero(y * held_out < 0), np.flatnonzero(held_out == 0)
    return LeaveOneOut(
        errors, ties, int(wrong) / len(y), int(np.count_nonzero(whole.beta)) / len(y)
    )


def leave_one_out(
    X: ArrayLike,
    y: ArrayLike,
    *,
    lam: float | None = None,
    C: float | None = None,
    kernel: Kernel = LINEAR,
    time_limit: float = 60,
) -> LeaveOneOut:
    """Judge each point by the fit to all the others. Points of one class predict that class."""
    points = read_points(X, "X")
    labels, nobody = read_labels(y, len(points), both=False), np.empty(0, np.intp)
    if len(points) < 2:
        raise ValueError("Leaving one out needs at least two points.")
    if math.isclose(abs(labels.sum()), len(labels)):
        read_box(lam, C)
        return LeaveOneOut(nobody, nobody, 0.0, 0.0)
    with within(Deadline(time_limit)):
        whole = solve_lightly(read_task(points, labels, kernel, lam, C), None)
        return summarise(whole, list(folds(whole)))
