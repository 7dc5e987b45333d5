"""Logistic regression with the SVM's penalty, fitted by Newton's method.

With the score f(x) = ⟨w, x⟩ − b, it minimises

    ½‖w‖² + C·Σ ln(1 + exp(−y·f)).

The logarithm is the natural one and b has no penalty, as in scikit-learn's LogisticRegression(C).
With both classes present there is exactly one minimum, even if a line separates them.

Each step goes to the bottom of the cost's quadratic model, and is halved until the cost falls. An
answer is given only if its gradient is zero to six digits, and one more step would not change w.
"""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.svm.arithmetic import Floats

_AIM = 1e-11  # the relative error at which the steps stop
_TOLERANCE = 1e-6  # the most that is accepted, where rounding keeps the aim out of reach
_MOST_STEPS = 200  # on separable points, a step adds only about 1 to the least y·f
_MOST_HALVINGS = 100
_COST_ROUNDING = 1e-14  # a rise in the cost by this share of it is only rounding
_FLAT = 1e-9  # scores that differ by less than this do not fix a line


class NotConverged(ArithmeticError):
    """Newton's method did not reach the minimum in float64."""


@dataclass(frozen=True, kw_only=True)
class Logistic:
    """The rule f(x) = ⟨w, x⟩ − b that logistic regression finds."""

    w: Floats
    b: float
    scores: Floats  # f at each training point

    @property
    def is_flat(self) -> bool:
        """Whether all the points have the same score, so that there is no line to draw."""
        return bool(np.ptp(self.scores) < _FLAT)


def logistic_loss(yf: Floats) -> Floats:
    """ln(1 + exp(−y·f)), with no overflow."""
    return np.asarray(np.logaddexp(0, -yf))


def fit_logistic(X: Floats, y: Floats, C: float) -> Logistic:
    """Logistic regression on N × d points `X`, whose labels `y` hold both +1 and −1.

    Raises `NotConverged` if the answer fails its check.
    """
    centre = np.median(X, axis=0)  # one far point would drag a mean away from all the others
    problem = _Problem(X - centre, y, C)
    # The best rule with w = 0.
    rule = problem.rule(np.zeros(X.shape[1]), math.log((y < 0).sum() / (y > 0).sum()))
    step = problem.newton_step(rule)
    for _ in range(_MOST_STEPS):
        if step.error <= _AIM:
            break
        rule = problem.after(rule, step)
        step = problem.newton_step(rule)
    if not step.error <= _TOLERANCE:
        raise NotConverged(
            f"Logistic regression stopped with a relative error of {step.error:.1g}."
        )
    return Logistic(w=rule.w, b=rule.b + float(rule.w @ centre), scores=rule.scores)


@dataclass(frozen=True, kw_only=True)
class _Step:
    w: Floats  # the change in w
    b: float  # the change in b
    slope: float  # of the cost along the step, at its start
    error: float  # how far its start is from the minimum, relative to the problem's own scale


@dataclass(frozen=True)
class _Problem:
    X: Floats
    y: Floats
    C: float

    def rule(self, w: Floats, b: float) -> Logistic:
        return Logistic(w=w, b=b, scores=self.X @ w - b)

    def cost(self, rule: Logistic) -> float:
        return float(rule.w @ rule.w / 2 + self.C * logistic_loss(self.y * rule.scores).sum())

    def newton_step(self, rule: Logistic) -> _Step:
        # Each point's term of the cost falls at the rate `pull` as y·f grows, and bends by `bend`.
        yf = self.y * rule.scores
        pull = self.C * np.exp(-logistic_loss(-yf))
        bend = np.maximum(pull * np.exp(-logistic_loss(yf)), np.finfo(float).tiny)

        # Measured from this pivot, the steps in w and in b do not depend on each other.
        pivot = bend @ self.X / bend.sum()
        arms = self.X - pivot
        gradient_w = rule.w - (self.y * pull) @ arms
        gradient_b = float(self.y @ pull)

        # The Hessian in w is I + AᵀA, with A as below. Forming it would round the I away.
        _, stretches, axes = np.linalg.svd(np.sqrt(bend)[:, None] * arms, full_matrices=False)
        change_w = -axes.T @ (axes @ gradient_w / (1 + stretches**2))
        slide = -gradient_b / float(bend.sum())

        # Each part of the gradient is a sum that should cancel, so it is set against its terms.
        terms_w = abs(rule.w) + pull @ (abs(self.X) + abs(pivot))
        errors = [*map(_share, gradient_w, terms_w), _share(gradient_b, pull.sum())]
        if not rule.is_flat:
            errors.append(_share(math.hypot(*change_w), math.hypot(*rule.w)))
        return _Step(
            w=change_w,
            b=slide + float(change_w @ pivot),
            slope=float(gradient_w @ change_w + gradient_b * slide),
            error=float(np.max(errors)),
        )

    def after(self, rule: Logistic, step: _Step) -> Logistic:
        """The rule after as much of the step as lowers the cost."""
        cost = self.cost(rule)
        length = 1.0
        for _ in range(_MOST_HALVINGS):
            moved = self.rule(rule.w + length * step.w, rule.b + length * step.b)
            wanted_fall = -length * step.slope / 100
            if self.cost(moved) <= cost - wanted_fall + _COST_ROUNDING * cost:
                return moved
            length /= 2
        raise NotConverged("No step lowers the cost of logistic regression.")


def _share(part: float, whole: float) -> float:
    return abs(part) / whole if whole else 0
