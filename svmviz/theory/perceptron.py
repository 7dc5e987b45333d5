"""The perceptron with an intercept, and the bound on its number of updates.

Points are measured from their mean c, and R is the largest distance from c to a point. The score is
f(x) = ⟨w, x − c⟩ + d, and a run starts from w = 0 and d = 0. While some point has y·f(x) ≤ 0, the
run takes the first such point in its own order, and makes the update

    w ← w + y(x − c),    d ← d + yR².

This is the textbook perceptron, through the origin, on the points (x − c, R). If some line has the
margin m, it makes at most 4(R/m)² updates. The text of /why-margin has the proof.
"""

from dataclasses import dataclass

import numpy as np

from svmviz.portable.chance import Chance
from svmviz.svm.arithmetic import Floats, Indices, Numbers
from svmviz.svm.budget import check_time

MOST_UPDATES = 2000
# A score below this share of R² counts as 0, so that rounding never passes a point on the line.
_TIE = 1e-9
_CANCELLED = 1e-12


@dataclass(frozen=True, eq=False)
class Rule:
    """The score f(x) = ⟨w, x − centre⟩ + d."""

    w: Floats
    d: float
    centre: Floats

    @property
    def b(self) -> float:
        """The threshold of the same score, written as ⟨w, x⟩ − b."""
        return float(self.w @ self.centre - self.d)

    def scores(self, X: Floats) -> Floats:
        """f at each row of `X`."""
        return np.asarray((X - self.centre) @ self.w + self.d)


@dataclass(frozen=True, eq=False)
class Run:
    """One run of the perceptron."""

    picks: Indices  # the point of each update, in turn
    is_finished: bool  # false if it was cut off while a point was still wrong


class Perceptron:
    """The perceptron on N × d points `X`, with their N labels `y`."""

    def __init__(self, X: Floats, y: Floats) -> None:
        self.centre: Floats = X.mean(axis=0)
        from_centre = X - self.centre
        self._radius_squared = float((from_centre**2).sum(axis=1).max())
        self.radius: float = self._radius_squared**0.5
        ones = np.ones(len(y))
        # Row i of these gives y·f at point i from (w, d), and what its update adds to (w, d).
        self._signed = y[:, None] * np.column_stack([from_centre, ones])
        self._changes = y[:, None] * np.column_stack([from_centre, self._radius_squared * ones])

    def bound(self, margin: float) -> float:
        """The most updates that any run can make, if some line has this margin."""
        return 4 * self._radius_squared / margin**2

    def runs(self, orders: Indices, most_updates: int = MOST_UPDATES) -> list[Run]:
        """One run for each row of `orders`, which lists the points in the order that it tries them.

        The runs advance together, since one array operation then serves them all.
        """
        every_run = np.arange(len(orders))
        states = np.zeros((len(orders), self._changes.shape[1]))
        signed_in_order = self._signed[orders]
        updates = np.zeros(len(orders), dtype=int)
        history: list[Indices] = []
        while True:
            check_time()
            is_wrong = self._is_wrong((signed_in_order @ states[:, :, None])[:, :, 0])
            goes_on = np.asarray(is_wrong.any(axis=1))
            if not goes_on.any() or len(history) == most_updates:
                break
            picks = orders[every_run, is_wrong.argmax(axis=1)]
            states += goes_on[:, None] * self._changes[picks]
            updates += goes_on
            history.append(picks)
        all_picks = np.array(history)
        return [Run(all_picks[: updates[k], k], is_finished=not goes_on[k]) for k in every_run]

    def rule_after(self, picks: Indices) -> Rule:
        """The rule after the updates at these points."""
        state = self._changes[picks].sum(axis=0)
        # Updates can cancel, and what their rounding leaves must not pass for a direction.
        sizes = abs(self._changes).max(axis=0)
        state[abs(state) <= _CANCELLED * sizes] = 0
        return Rule(state[:-1], float(state[-1]), self.centre)

    def wrong_along(self, run: Run) -> Numbers:
        """Row k says which points are wrong after k updates. A point on the line is wrong."""
        start = np.zeros((1, self._changes.shape[1]))
        states = np.vstack([start, self._changes[run.picks].cumsum(axis=0)])
        return self._is_wrong(states @ self._signed.T)

    def _is_wrong(self, signed_scores: Floats) -> Numbers:
        return signed_scores <= _TIE * self._radius_squared


def shuffled_orders(size: int, runs: int, rng: Chance) -> Indices:
    """An order of `size` points for each run. The first run takes them as they are numbered."""
    return np.array([np.arange(size), *(rng.permutation(size) for _ in range(runs - 1))])
