"""The solver's own steps from α = 0, recorded so that they can be replayed."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.active_set import ActiveSet
from svmviz.svm.arithmetic import RATIONAL, Floats, to_float, to_floats
from svmviz.svm.budget import Deadline, within
from svmviz.svm.problem import DualProblem
from svmviz.svm.solution import LINEAR, read_request


@dataclass(frozen=True, eq=False)
class SolverStep:
    """The state after one straight move of α."""

    alpha: Floats
    F: float  # ‖w‖² − 2Σα, as in Prop 4.1.3
    w: Floats
    b: float  # the mean of the thresholds that the free points ask for
    entered: tuple[int, ...] = ()  # freed for this move
    left: tuple[int, ...] = ()  # stopped by a bound at its end
    flat: bool = False  # w did not change
    endless: bool = False  # no bound stops this move: F falls for ever, and α is shown unmoved


def solver_steps(
    X: ArrayLike,
    y: ArrayLike,
    *,
    lam: float | None = None,
    C: float | None = None,
    time_limit: float = 60,
) -> list[SolverStep]:
    """α = 0 and then every step, in exact arithmetic, for the linear kernel."""
    request = read_request(X, y, LINEAR, lam, C)
    problem, points = DualProblem.of(request, RATIONAL), RATIONAL.read_all(request.X)
    run = ActiveSet(problem, RATIONAL.convert(np.zeros(len(request.y))))
    steps = [SolverStep(np.zeros(len(request.y)), 0.0, np.zeros(request.X.shape[1]), 0.0)]
    with within(Deadline(time_limit)):
        for entered, left, flat, beta in run.steps():
            support = np.flatnonzero(beta)
            free = run.free.indices if len(run.free) else support
            w = beta[support] @ points[support]
            F, b = (
                w @ w - 2 * beta.dot(problem.y),
                (points[free] @ w - problem.y[free]).sum() / len(free),
            )
            alpha = np.abs(to_floats(beta))
            steps.append(
                SolverStep(alpha, to_float(F), to_floats(w), to_float(b), entered, left, flat)
            )
    if run.ray is not None:
        entered = tuple(np.flatnonzero((run.ray != 0) & (run.beta == 0)).tolist())
        steps.append(replace(steps[-1], entered=entered, left=(), flat=True, endless=True))
    return steps
