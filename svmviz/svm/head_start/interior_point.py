"""The dual problem by an interior-point method, with Mehrotra's predictor and corrector.

Each β is written as a share s of its ceiling. The shares stay strictly between 0 and 1, held off
each bound by a force, and the forces are relaxed until s · force is nearly 0 at every bound. That
takes about twenty steps, however many points there are.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np

from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import check_time

Solve: TypeAlias = Callable[[Floats], Floats]
_MOST_STEPS = 80
_SHORT_OF_THE_BOUND = 0.995


class Matrix(Protocol):
    """K, in whichever form is cheapest."""

    def times(self, beta: Floats) -> Floats:
        """Kβ."""

    def solver(self, diagonal: Floats) -> Solve | None:
        """Solves (K + that diagonal) x = r for x. None if rounding has made it singular."""


class _State(NamedTuple):
    """A place on the way, or a step between two places."""

    shares: Floats
    rests: Floats  # 1 − shares, which a subtraction would round away
    from_zero: Floats  # the forces
    from_ceiling: Floats
    b: float

    @property
    def gap(self) -> float:
        return float(self.shares @ self.from_zero + self.rests @ self.from_ceiling)

    def after(self, step: "_State", most_of_the_way: float) -> "_State":
        """As much of the step as keeps shares and forces positive."""
        parts = list(zip(self[:4], step[:4], strict=True))
        fastest_fall = max(float(-(change / now).min()) for now, change in parts)
        length = 1 / max(1, fastest_fall / most_of_the_way)
        shares, rests, from_zero, from_ceiling = (now + length * change for now, change in parts)
        return _State(shares, rests, from_zero, from_ceiling, self.b + length * step.b)


def minimise(matrix: Matrix, gains: Floats, ceilings: Floats, total: float, gap: float) -> Floats:
    """About the β that minimises ½βᵀKβ − gainsᵀβ, with Σβ = `total`.

    Each β lies between 0 and its ceiling, which has either sign and is not 0. Those that are being
    pushed to a bound are put on it. It stops once the duality gap is that share of Σ|β|.
    """
    half = np.full(len(gains), 0.5)
    force = abs(ceilings) * max(1, abs(matrix.times(ceilings / 2) - gains).mean())
    now = _State(half, half, force, force, 0.0)
    for _ in range(_MOST_STEPS):
        check_time()
        if now.gap <= gap * (abs(ceilings) @ now.shares):
            break
        later = _stepped(now, matrix, gains, ceilings, total)
        if later is None or not np.isfinite(later.gap):
            break
        now = later
    # A force is set against its share in units of f, and the share against the largest one.
    unit = abs(ceilings) / now.shares.max()
    is_zero, is_full = now.shares * unit < now.from_zero, now.rests * unit < now.from_ceiling
    return ceilings * np.where(is_zero, 0, np.where(is_full, 1, now.shares))


def _stepped(
    now: _State, matrix: Matrix, gains: Floats, ceilings: Floats, total: float
) -> _State | None:
    """One step of Newton's method on the conditions for an optimum."""
    shares, rests, from_zero, from_ceiling, b = now
    beta = ceilings * shares
    slope = matrix.times(beta) - gains - b
    solve = matrix.solver((from_zero / shares + from_ceiling / rests) / ceilings**2)
    if solve is None:
        return None
    per_b = solve(np.ones(len(beta)))

    def step_towards(at_zero: Floats | float, at_ceiling: Floats | float) -> _State:
        """The step after which share · force should have these values at the two bounds."""
        push, pull = at_zero / shares, at_ceiling / rests
        change = solve((push - pull) / ceilings - slope)
        change_of_b = (total - beta.sum() - change.sum()) / per_b.sum()
        move = (change + change_of_b * per_b) / ceilings
        return _State(
            move,
            -move,
            push - from_zero * (1 + move / shares),
            pull - from_ceiling * (1 - move / rests),
            change_of_b,
        )

    # The better a step straight to the optimum would do, the further the forces are relaxed.
    bold = step_towards(0.0, 0.0)
    aim = (now.after(bold, 1).gap / now.gap) ** 3 * now.gap / (2 * len(beta))
    step = step_towards(aim - bold.shares * bold.from_zero, aim - bold.rests * bold.from_ceiling)
    return now.after(step, _SHORT_OF_THE_BOUND)
