"""The solver: one active-set method for every kernel, box and arithmetic.

Write u = Kβ − y for the gradient of the dual. uᵢ is also the threshold b that would put point i
exactly on its margin. Moving some β from a point with a high u to a point with a low u lowers
the objective, so β is optimal exactly when, by (4.2),

    the highest u among points whose β can fall  ≤  the lowest u among points whose β can rise,

and then the optimal b are the numbers between the two. Until then the method repeats:

1. Level: move the β of the free points until their u agree. A point that reaches a bound on the
   way stops there, and is no longer free.
2. Enter: free the point whose u is furthest on the wrong side of that level. If it is an affine
   combination of free points, trading β with them leaves w as it is and lowers the objective
   along a straight line. Slide until a bound stops it. If none does, the hulls meet.

Free points lie strictly between their bounds, so each step has positive length and lowers the
objective. No arrangement can come twice, so in exact arithmetic the method ends.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svmviz.svm.arithmetic import Indices, Number, Numbers
from svmviz.svm.budget import check_time
from svmviz.svm.free_set import FreeSet
from svmviz.svm.problem import Problem

# With rounding errors this large in f, further steps would be guesses.
_HOPELESS = 0.01


class Step(NamedTuple):
    """One straight move of β."""

    entered: tuple[int, ...]  # freed for this move
    left: tuple[int, ...]  # stopped by a bound at its end
    flat: bool  # w did not change
    beta: Numbers  # after the move


class ActiveSet:
    def __init__(self, problem: Problem, beta: Numbers) -> None:
        """Start from a feasible β."""
        self.problem = problem
        self.beta = beta.copy()
        self.scores = problem.gram.times(beta)  # Kβ, which is ⟨w, xᵢ⟩ at each point
        self.free = FreeSet(
            problem.gram, ((problem.lower < beta) & (beta < problem.upper)).nonzero()[0]
        )
        self.ray: Numbers | None = None  # a direction in which the objective falls for ever
        self._summed = abs(beta).sum()  # all the |β| that has gone into the scores

    @property
    def rounding(self) -> Number:
        """An estimate of the rounding error in u."""
        gram = self.problem.gram
        return gram.arithmetic.eps + gram.noise * self._summed

    def run(self) -> "ActiveSet":
        for _ in self.steps():
            pass
        return self

    def steps(self) -> Iterator[Step]:
        """Descend to the optimum, to a ray, or to the end of this arithmetic's precision."""
        yield from self._level(entered=())
        exact, repairs = not self.problem.gram.arithmetic.eps, 0
        # Rounding voids the argument that the method ends, so rounded runs are counted.
        rounds = math.inf if exact else 100 + 30 * len(self.beta)
        while rounds > 0 and repairs < 4 and self.rounding < _HOPELESS:
            rounds -= 1
            u = self.scores - self.problem.y
            falling, rising = self.extremes(u)
            if falling is None or rising is None or u[falling] - u[rising] <= 4 * self.rounding:
                return
            entered: tuple[int, ...] = ()
            if not self.free:  # Σβ = 0 lets no point move alone
                if not self.free.add(rising):
                    return
                entered = (rising,)
            level = u[self.free.indices[0]]
            index, sign = (falling, -1) if u[falling] - level > level - u[rising] else (rising, 1)
            if index in self.free.indices:  # rounding has left the free points uneven
                repairs += 1
                yield from self._level(entered=())
            elif self.free.add(index):
                before = self.beta[index]
                yield from self._level((*entered, index))
                repairs += self.beta[index] == before
            else:
                yield from self._slide((*entered, index), sign)
                if self.ray is not None:
                    return

    def extremes(self, u: Numbers) -> tuple[int | None, int | None]:
        """The point of highest u whose β can fall, and that of lowest u whose β can rise."""
        can_fall = (self.beta > self.problem.lower).nonzero()[0]
        can_rise = (self.beta < self.problem.upper).nonzero()[0]
        if not (len(can_fall) and len(can_rise)):
            return None, None
        return int(can_fall[u[can_fall].argmax()]), int(can_rise[u[can_rise].argmin()])

    def _level(self, entered: tuple[int, ...]) -> Iterator[Step]:
        while len(self.free) > 1:
            indices = self.free.indices
            move = self.free.levelling_move(self.scores[indices] - self.problem.y[indices])
            change, left = self._advance(indices, move, limit=1)
            self.scores += change @ self.free.rows
            for index in left:
                self.free.remove(index)
            yield Step(entered, left, False, self.beta.copy())
            if not left:
                return
            entered = ()

    def _slide(self, entered: tuple[int, ...], sign: int) -> Iterator[Step]:
        index = entered[-1]
        indices = np.concatenate([self.free.indices, [index]])
        one = self.problem.gram.arithmetic.number(1)
        move = np.append(-self.free.combination(index), one) * sign
        change, left = self._advance(indices, move, limit=math.inf)
        if not left:
            self.ray = np.zeros_like(self.beta)
            self.ray[indices] = move
            return
        if self.problem.gram.arithmetic.eps:  # the slide was flat only up to rounding
            self.scores += change[:-1] @ self.free.rows
            self.scores += change[-1] * self.problem.gram.rows(indices[-1:])[0]
        for stopped in set(left) - {index}:
            self.free.remove(stopped)
        if index not in left:
            self.free.add(index)
        yield Step(entered, left, True, self.beta.copy())
        if index not in left:
            yield from self._level(entered=())

    def _advance(
        self, indices: Indices, move: Numbers, limit: float
    ) -> tuple[Numbers, tuple[int, ...]]:
        """Add up to `limit` times `move` to β. Give the change, and who was stopped by a bound."""
        check_time()
        old = self.beta[indices]
        bounds = np.where(move > 0, self.problem.upper[indices], self.problem.lower[indices])
        room = [
            (bound - start) / speed if speed else math.inf
            for bound, start, speed in zip(
                bounds.tolist(), old.tolist(), move.tolist(), strict=True
            )
        ]
        length = min(limit, *room)
        if length == math.inf:
            return move, ()
        new = old + move * length
        # A point that arrives a rounding error later than the first arrives with it.
        eps = self.problem.gram.arithmetic.eps
        reach = length * (1 + self.problem.gram.arithmetic.number(4096 * eps))
        stopped = [position for position, space in enumerate(room) if space <= reach]
        for position in stopped:
            new[position] = bounds[position]
        self.beta[indices] = new
        change = new - old
        self._summed += abs(change).sum()
        return change, tuple(int(indices[position]) for position in stopped)
