"""More than two classes, from several linear SVMs that each separate two.

One against one fits an SVM to each pair of classes. Each votes for one of its two, and the most
votes win. One against the rest fits an SVM for each class, with that class as +1 and all the others
as −1. The largest score wins. In both, a tie goes to the class that comes first.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.svm.arithmetic import Floats, Indices
from svmviz.svm.solution import SVM

ROUNDING = 8 * math.ulp(1)  # of a score, against the sizes of its terms


class Rule(NamedTuple):
    """The score f(x) = w₁x₁ + w₂x₂ − b."""

    w1: float
    w2: float
    b: float

    @staticmethod
    def of(svm: SVM) -> "Rule":
        w1, w2 = (0.0, 0.0) if math.isinf(svm.margin) else svm.w.tolist()
        return Rule(w1, w2, svm.b)

    @property
    def w(self) -> Floats:
        return np.array([self.w1, self.w2])

    def minus(self, other: "Rule") -> "Rule":
        """The rule whose score is this one's less the other's."""
        return Rule(self.w1 - other.w1, self.w2 - other.w2, self.b - other.b)


@dataclass(frozen=True)
class Rules:
    """Both methods, fitted to one set of points.

    A class is known by its number. An array has a column for each of `classes`, in their order.
    """

    classes: list[int]  # those that have points, rising
    pairs: dict[tuple[int, int], Rule]  # the first of the two classes is +1
    rest: dict[int, Rule]

    @property
    def rest_fits(self) -> int:
        """How many SVMs one against the rest needs. Of two classes, each is the other's rest."""
        return len(self.classes) if len(self.classes) > 2 else 1

    def votes(self, points: Floats) -> Indices:
        """Each class's votes at each of the M × 2 points. A score of 0 votes for the first."""
        scores, _ = _scores(list(self.pairs.values()), points)
        first, second = np.array(list(self.pairs)).T
        chosen = np.asarray(np.where(scores >= 0, first, second))
        return np.asarray((chosen[:, :, None] == self.classes).sum(axis=1))

    def scores(self, points: Floats) -> Floats:
        """Each class's score against the rest, at each point."""
        scores, _ = _scores(list(self.rest.values()), points)
        return scores

    def has_most_votes(self, points: Floats) -> NDArray[np.bool_]:
        """For each point and class. Several at one point are a tie."""
        votes = self.votes(points)
        return np.asarray(votes == votes.max(axis=1, keepdims=True))

    def has_largest_score(self, points: Floats) -> NDArray[np.bool_]:
        """For each point and class. Scores that differ only by rounding are a tie."""
        scores, rounding = _scores(list(self.rest.values()), points)
        return np.asarray(scores + rounding >= (scores - rounding).max(axis=1, keepdims=True))

    def by_votes(self, points: Floats) -> Indices:
        """The class that one against one gives each point."""
        return self._first_of(self.has_most_votes(points))

    def by_scores(self, points: Floats) -> Indices:
        """The class that one against the rest gives each point."""
        return self._first_of(self.has_largest_score(points))

    def _first_of(self, leaders: NDArray[np.bool_]) -> Indices:
        return np.asarray(np.take(self.classes, leaders.argmax(axis=1)))


def _scores(rules: list[Rule], points: Floats) -> tuple[Floats, Floats]:
    """Each rule's score at each point, and its rounding error. A score within that of 0 is 0."""
    table = np.array(rules)
    w, b = table[:, :2].T, table[:, 2]
    scores = points @ w - b
    rounding = ROUNDING * (abs(points) @ abs(w) + abs(b))
    return np.where(abs(scores) <= rounding, 0.0, scores), rounding


def fit_rules(X: Floats, class_of: Indices, fit: Callable[[Floats, Floats, str], Rule]) -> Rules:
    """Both methods, for N × 2 points whose N class numbers hold at least two values.

    `fit` solves one problem, given its points, their ±1 labels and a name for it.
    """
    classes = np.unique(class_of).tolist()
    pairs = {}
    for first, second in combinations(classes, 2):
        rows = (class_of == first) | (class_of == second)
        y = np.where(class_of[rows] == first, 1.0, -1.0)
        pairs[first, second] = fit(X[rows], y, f"{first} against {second}")
    if len(classes) == 2:
        first, second = classes
        rule = pairs[first, second]
        return Rules(classes, pairs, {first: rule, second: Rule(-rule.w1, -rule.w2, -rule.b)})
    rest = {
        one: fit(X, np.where(class_of == one, 1.0, -1.0), f"{one} against the rest")
        for one in classes
    }
    return Rules(classes, pairs, rest)
