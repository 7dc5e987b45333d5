"""Small linear programmes, by the simplex method with bounded variables."""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.portable.arrays import Floats, Indices

_ZERO = 1e-9


def minimise(
    cost: Floats,
    rows: Floats,
    sums: Floats,
    *,
    at_most: bool = False,
    bounds: tuple[float, float] = (-math.inf, math.inf),
    presolve: bool = True,
) -> Floats | None:
    """A corner x of least cost·x, or None if none is found. The data should be of about size 1.

    The constraints are rows·x = `sums`, or ≤ if `at_most`, and `bounds` on every entry of x.
    `presolve` lets a solver that can do so simplify the programme first.
    """
    count, size = rows.shape
    favoured = np.where(cost < 0, bounds[1], bounds[0])
    start = np.where(np.isfinite(favoured), favoured, np.clip(0.0, *bounds))
    # Each row gets a slack, and a fault that takes up what the start leaves unmet.
    unmet = sums - rows @ start
    slack = np.maximum(unmet, 0) if at_most else np.zeros(count)
    signs = np.where(unmet < 0, -1.0, 1.0)
    faults = slice(size + count, None)
    simplex = _Simplex(
        table=np.hstack([rows, np.eye(count), np.diag(signs)]) * signs[:, None],
        basis=size + np.arange(count) + np.where(slack > 0, 0, count),
        x=np.concatenate([start, slack, abs(unmet - slack)]),
        lower=np.repeat([bounds[0], 0.0], [size, 2 * count]),
        upper=np.repeat([bounds[1], math.inf if at_most else 0, math.inf], [size, count, count]),
    )
    simplex.descend(np.repeat([0.0, 1.0], [size + count, count]))
    if simplex.x[faults].sum() > _ZERO * (1 + abs(unmet).sum()):
        return None
    simplex.upper[faults] = 0
    is_least = simplex.descend(np.concatenate([cost, np.zeros(2 * count)]))
    return simplex.x[:size].clip(*bounds) if is_least else None


@dataclass
class _Simplex:
    """A feasible x. When xⱼ rises by 1, the variables of the basis fall by column j of `table`."""

    table: Floats
    basis: Indices
    x: Floats
    lower: Floats
    upper: Floats

    def descend(self, cost: Floats) -> bool:
        """Move x to the least cost. False if there is no least, or the steps run out."""
        stalls = 0
        for _ in range(50 * len(cost)):
            slopes = cost - cost[self.basis] @ self.table
            can_move = np.where(slopes < 0, self.x < self.upper, self.x > self.lower)
            gains = abs(slopes) * can_move
            if gains.max() <= _ZERO:
                return True
            # Bland's rule, to take the first that will do, is slow but cannot go round in circles.
            is_stuck = stalls > len(self.basis)
            entering = int((gains > _ZERO if is_stuck else gains).argmax())
            length = self._move(entering, -np.sign(slopes[entering]), is_stuck)
            if length == math.inf:
                return False
            stalls = 0 if length > _ZERO else stalls + 1
        return False

    def _move(self, entering: int, sign: float, by_bland: bool) -> float:
        """Move one variable until it, or one of the basis, meets a bound. Say how far it went."""
        x, basis = self.x, self.basis
        speeds = -sign * self.table[:, entering]
        stops = np.where(speeds > 0, self.upper[basis], self.lower[basis])
        room = np.full(len(basis), math.inf)
        np.divide(stops - x[basis], speeds, out=room, where=abs(speeds) > _ZERO)
        room = room.clip(min=0)
        own_stop = self.upper[entering] if sign > 0 else self.lower[entering]
        own_room = abs(own_stop - x[entering])
        length = float(min(own_room, room.min()))
        if length == math.inf:
            return length
        x[basis] += length * speeds
        if length == own_room:
            x[entering] = own_stop
            return length
        x[entering] += sign * length
        tied = np.flatnonzero(room <= length + _ZERO**1.5)
        row = tied[basis[tied].argmin() if by_bland else abs(speeds[tied]).argmax()]
        x[basis[row]] = stops[row]
        basis[row] = entering
        pivot_row = self.table[row] / self.table[row, entering]
        self.table -= np.outer(self.table[:, entering], pivot_row)
        self.table[row] = pivot_row
        return length
