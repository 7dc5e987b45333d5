"""The solution as the box grows: one warm start after another."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.arithmetic import Floats, Indices, to_floats
from svmviz.svm.budget import Deadline, within
from svmviz.svm.inputs import read_box
from svmviz.svm.kernels import Kernel
from svmviz.svm.optimum import Optimum
from svmviz.svm.precision import LIGHT_TOLERANCE, Effort, StartingPoint, solve, solve_lightly
from svmviz.svm.problem import FitRequest
from svmviz.svm.solution import LINEAR, SVM, read_request
from svmviz.svm.warm import WarmStart


@dataclass(frozen=True, eq=False)
class BoxPath:
    """One row or entry for each value of C."""

    C: Floats
    alpha: Floats
    b: Floats
    margin: Floats
    errors: Indices  # how many training points are misclassified
    support: Indices  # how many have α > 0


def box_path(
    X: ArrayLike, y: ArrayLike, C: ArrayLike, *, kernel: Kernel = LINEAR, time_limit: float = 60
) -> BoxPath:
    boxes = np.asarray(C, dtype=float)
    if boxes.ndim != 1 or not len(boxes):
        raise ValueError(f"C must be a list of one or more values, but its shape is {boxes.shape}.")
    request, warm, fits = read_request(X, y, kernel, None), None, {}
    with within(Deadline(time_limit)):
        for box in np.unique(boxes).tolist():
            request = replace(request, box=read_box(None, box))
            optimum = _solve(request, warm.guess_for(request) if warm else _all_at_the_box(request))
            warm, fits[box] = WarmStart.of(optimum), SVM(optimum)
    ordered = [fits[box] for box in boxes.tolist()]
    return BoxPath(
        boxes,
        np.array([svm.alpha for svm in ordered]),
        np.array([svm.b for svm in ordered]),
        np.array([svm.margin for svm in ordered]),
        np.array([len(svm.errors) for svm in ordered]),
        np.array([len(svm.support) for svm in ordered]),
    )


def _all_at_the_box(request: FitRequest) -> StartingPoint:
    """Nearly right for a small box, which is where a sweep starts."""
    return StartingPoint(np.zeros(len(request.y)), np.full(len(request.y), request.box is not None))


def _solve(request: FitRequest, guess: StartingPoint | None) -> Optimum:
    optimum = solve_lightly(request, guess)
    if abs(to_floats(optimum.clearance) + 1).min() > 10 * LIGHT_TOLERANCE:
        return optimum
    return solve(
        request, StartingPoint(optimum.beta, optimum.at_box), Effort.FULL
    )  # f may be 0 at a point
