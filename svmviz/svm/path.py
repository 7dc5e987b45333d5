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
    """The solutions for M values of C. Each field has one row or entry for each value."""

    C: Floats
    alpha: Floats  # M × N
    b: Floats
    margin: Floats
    errors: Indices  # how many training points are misclassified
    support: Indices  # how many have α > 0


def box_path(
    X: ArrayLike, y: ArrayLike, C: ArrayLike, *, kernel: Kernel = LINEAR, time_limit: float = 60
) -> BoxPath:
    """Fit the same points with each of several boxes, each fit starting from the last.

    Args:
        X: N × d points.
        y: N labels, each +1 or −1, with both classes present.
        C: M positive values of the box, in any order. inf is the hard margin.
        kernel: The kernel, linear by default.
        time_limit: Seconds for all the fits together.

    Returns:
        α, b, the margin and two counts for each value, in the order of `C`.

    Raises:
        ValueError: `C` is not a list of positive numbers. The other errors are those of `fit`.
    """
    boxes = np.asarray(C, dtype=float)
    if boxes.ndim != 1 or not len(boxes):
        raise ValueError(f"C must be a list of one or more values, but its shape is {boxes.shape}.")
    request = read_request(X, y, kernel, lam=None)
    warm: WarmStart | None = None
    fits: dict[float, SVM] = {}
    with within(Deadline(time_limit)):
        for box in np.unique(boxes).tolist():
            request = replace(request, box=read_box(lam=None, C=box))
            start = warm.guess_for(request) if warm else _all_at_the_box(request)
            optimum = _solve(request, start)
            warm = WarmStart.of(optimum)
            fits[box] = SVM(optimum)
    ordered = [fits[box] for box in boxes.tolist()]
    return BoxPath(
        C=boxes,
        alpha=np.array([svm.alpha for svm in ordered]),
        b=np.array([svm.b for svm in ordered]),
        margin=np.array([svm.margin for svm in ordered]),
        errors=np.array([len(svm.errors) for svm in ordered]),
        support=np.array([len(svm.support) for svm in ordered]),
    )


def _all_at_the_box(request: FitRequest) -> StartingPoint:
    """Nearly right for a small box, which is where a sweep starts."""
    return StartingPoint(np.zeros(len(request.y)), np.full(len(request.y), request.box is not None))


def _solve(request: FitRequest, start: StartingPoint | None) -> Optimum:
    optimum = solve_lightly(request, start)
    y_times_f = to_floats(optimum.clearance) + 1
    if abs(y_times_f).min() > 10 * LIGHT_TOLERANCE:
        return optimum
    # f may be 0 at a point, and the count of errors depends on its sign.
    return solve(request, StartingPoint(optimum.beta, optimum.at_box), Effort.FULL)
