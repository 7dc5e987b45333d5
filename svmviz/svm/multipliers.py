"""The other optimal α, where there are any.

w is unique, so two optimal β differ by a trade: a change d on the margin's points that has
Σd = 0 and leaves w as it is.
"""

import math
from collections import defaultdict

import numpy as np

from svmviz.svm.active_set import ActiveSet
from svmviz.svm.arithmetic import Floats, to_float, to_floats
from svmviz.svm.free_set import FreeSet
from svmviz.svm.optimum import Optimum
from svmviz.svm.problem import Problem


def is_unique(optimum: Optimum) -> bool:
    """Whether the bounds forbid every trade."""
    if optimum.is_generic:
        return True
    margin, arithmetic = optimum.on_margin, optimum.arithmetic
    can_rise = optimum.beta[margin] < optimum.problem.upper[margin]
    can_fall = optimum.beta[margin] > optimum.problem.lower[margin]
    if optimum.task.kernel._separates_all:
        return not any(
            can_rise[i] and can_fall[j]
            for twins in _twins(optimum)
            for i in twins
            for j in twins
            if i != j
        )
    if np.count_nonzero(can_rise & can_fall) > len(optimum.free):
        return False
    # Reward each point for leaving its bound: the reward is unbounded exactly if a trade exists.
    zeros = arithmetic.convert(np.zeros(len(margin)))
    trades = Problem(
        optimum.gram.among(margin),
        y=arithmetic.convert(can_rise.astype(float) - can_fall),
        lower=np.where(can_fall, -math.inf, zeros),
        upper=np.where(can_rise, math.inf, zeros),
    )
    with arithmetic.context():
        return ActiveSet(trades, zeros).run().ray is None


def least_ceiling(optimum: Optimum) -> float:
    """C*, the least max α over all optimal α of a hard margin (Cor 4.1.6)."""
    margin = optimum.on_margin
    alpha = np.abs(to_floats(optimum.beta[margin]))
    if is_unique(optimum):
        return to_float(alpha.max())
    from scipy.optimize import linprog  # slow to import, and seldom needed

    # Minimise t over the amounts s of each trade, with 0 ≤ α + trades·s ≤ t.
    trades = _trades(optimum) * optimum.task.y[margin, None]
    ones, scaled = np.ones((len(margin), 1)), alpha / alpha.max()
    programme = linprog(
        c=np.append(np.zeros(trades.shape[1]), 1),
        A_ub=np.block([[trades, -ones], [-trades, 0 * ones]]),
        b_ub=np.concatenate([-scaled, scaled]),
        bounds=(None, None),
    )
    return float(programme.fun * alpha.max())


def _twins(optimum: Optimum) -> list[list[int]]:
    """The positions within the margin's points, grouped by spot."""
    groups = defaultdict(list)
    for position, point in enumerate(optimum.task.X[optimum.on_margin].tolist()):
        groups[tuple(point)].append(position)
    return list(groups.values())


def _trades(optimum: Optimum) -> Floats:
    """A basis of the trades, one to a column."""
    everyone = np.arange(len(optimum.on_margin))
    with optimum.arithmetic.context():
        basis = FreeSet(optimum.gram.among(optimum.on_margin), everyone)
        dependent = np.setdiff1d(everyone, basis.indices)
        trades = np.zeros((len(everyone), len(dependent)))
        for column, position in enumerate(dependent):
            trades[basis.indices, column] = -to_floats(basis.combination(position))
            trades[position, column] = 1
    return trades
