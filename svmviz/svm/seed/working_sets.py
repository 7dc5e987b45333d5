"""A seed for any kernel, by decomposition.

Each round takes some of the points, finds their best β with all the others pinned, and brings the
scores up to date. At first it takes the points that break (4.2) most. Near the end it also takes
all the free points, if they are few enough, since they hold each other in place.
"""

import numpy as np

from svmviz.portable import triangular
from svmviz.svm.arithmetic import Floats, Indices
from svmviz.svm.budget import check_room, note_stage
from svmviz.svm.problem import DualProblem
from svmviz.svm.seed.interior_point import Solve, minimise
from svmviz.svm.seed.rough_kernel import rough_times

_SIZE = 200  # of a round, apart from the free points
_MOST_FREE = 2000
_NEAR_THE_END, _THE_END = 0.7, 1e-3  # violations of (4.2), in units of f
_ROUGH_GAP, _FINE_GAP = 1e-4, 1e-11


class _Dense:
    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix

    def times(self, beta: Floats) -> Floats:
        return np.asarray(self._matrix @ beta)

    def solver(self, diagonal: Floats) -> Solve | None:
        own = self._matrix.diagonal().copy()
        # The extra part keeps rounding from making it singular.
        np.fill_diagonal(self._matrix, own * (1 + 1e-12) + diagonal)
        upper = triangular.factor(self._matrix.T)  # the same matrix, in LAPACK's order
        np.fill_diagonal(self._matrix, own)
        return None if upper is None else lambda right: triangular.solve(upper, right)


def beta_and_scores(problem: DualProblem) -> tuple[Floats, Floats]:
    """A feasible β, and about its Kβ."""
    gram, ceilings, times = problem.gram, problem.ceiling, rough_times(problem.gram)
    beta, scores = np.zeros(len(ceilings)), np.zeros(len(ceilings))
    # Rounding could keep it from ending, and the active-set method can take over at any point.
    for _ in range(20 + 10 * len(beta) // _SIZE):
        chosen, gap = _next_round(problem, beta, scores - problem.y)
        if not len(chosen):
            break
        check_room(2 * 8 * len(chosen) ** 2)
        matrix = _Dense(gram.among(chosen).rows(np.arange(len(chosen))))
        gains = problem.y[chosen] - scores[chosen] + matrix.times(beta[chosen])
        new = beta.copy()
        new[chosen] = minimise(matrix, gains, ceilings[chosen], beta[chosen].sum(), gap)
        new = problem.feasible(new, new == ceilings)
        scores += times(new - beta)
        beta = new
    return beta, scores


def _next_round(problem: DualProblem, beta: Floats, u: Floats) -> tuple[Indices, float]:
    """Its points, and the gap to which to solve it. No point, once the seed will do."""
    can_fall = np.where(beta > problem.lower, u, -np.inf)
    can_rise = np.where(beta < problem.upper, u, np.inf)
    low, high = can_fall.max(), can_rise.min()
    violation = low - high
    note_stage(f"finding a start; the violation is {violation:.2g}, and must fall to {_THE_END}")
    if not violation > _THE_END:
        return np.array([], dtype=int), 0

    free = np.flatnonzero((beta > problem.lower) & (beta < problem.upper))
    if violation < _NEAR_THE_END and 0 < len(free) <= _MOST_FREE:
        level = np.median(u[free])
        on_the_wrong_side = np.maximum(can_fall - level, level - can_rise)
        on_the_wrong_side[free] = np.inf
        chosen = _largest(on_the_wrong_side, len(free) + _SIZE)
        return np.sort(chosen[problem.ceiling[chosen] != 0]), _FINE_GAP

    falling, rising = _largest(can_fall, _SIZE // 2), _largest(-can_rise, _SIZE // 2)
    worst = np.union1d(falling[can_fall[falling] > high], rising[can_rise[rising] < low])
    # A round that is solved to some gap leaves a violation of about the gap's square root.
    return worst, _ROUGH_GAP * min(1, violation) ** 2


def _largest(values: Floats, count: int) -> Indices:
    return np.argsort(-values, kind="stable")[:count]
