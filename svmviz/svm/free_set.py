"""The points whose β may move, kept affinely independent in feature space.

For any c > 0, M = K[F, F] + c is the Gram matrix of the points with one more coordinate √c.
So M is positive definite exactly when the points of F are affinely independent.
"""

import numpy as np

from svmviz.svm.arithmetic import FLOAT64, Indices, Numbers
from svmviz.svm.budget import check_room
from svmviz.svm.factor import LDL, Cholesky
from svmviz.svm.gram import Gram


class FreeSet:
    """The set F, with its rows of K and a factorisation of M that follows each change."""

    def __init__(self, gram: Gram, candidates: Indices) -> None:
        """Take each candidate that is independent of those before it."""
        self.gram = gram
        floor = 32 * gram.arithmetic.eps * gram.largest
        self._factor = Cholesky(floor) if gram.arithmetic is FLOAT64 else LDL(floor)
        if isinstance(self._factor, Cholesky) and len(candidates):
            self._check_room(len(candidates))
            rows = gram.rows(candidates)
            if self._factor.start_from(rows.take(candidates, 1) + gram.largest):
                self.indices = candidates
                self._rows = rows
                return
        self.indices = candidates[:0]
        self._rows = np.empty((0, len(gram.points)), dtype=gram.points.dtype)
        for index in candidates:
            self.add(index)

    def __len__(self) -> int:
        return len(self.indices)

    @property
    def rows(self) -> Numbers:
        """K[F, :]."""
        return self._rows[: len(self.indices)]

    def add(self, index: int) -> bool:
        """Add a point, unless it is an affine combination of those here. Say if it was added."""
        row = self.gram.rows(np.array([index]))[0]
        size = len(self)
        c = self.gram.largest
        if not self._factor.append(row[self.indices] + c, row[index] + c):
            return False
        if size == len(self._rows):
            self._check_room(2 * size + 4)
            spare = np.empty((size + 4, len(row)), dtype=row.dtype)
            self._rows = np.concatenate([self._rows, spare])
        self._rows[size] = row
        self.indices = np.concatenate([self.indices, [index]])
        return True

    def _check_room(self, rows: int) -> None:
        bytes_per_number = 8 if self.gram.arithmetic is FLOAT64 else 100
        check_room(rows * len(self.gram.points) * bytes_per_number)

    def remove(self, index: int) -> None:
        """Take out a point that is in the set."""
        position = int((self.indices == index).argmax())
        size = len(self)
        self._factor.remove(position)
        self._rows[position : size - 1] = self._rows[position + 1 : size]
        self.indices = self.indices[self.indices != index]

    def combination(self, index: int) -> Numbers:
        """The weights, of sum 1, that make a dependent point out of those here."""
        weights = self._factor.solve(self.rows[:, index] + self.gram.largest)
        weights[abs(weights) < 1e4 * self.gram.arithmetic.eps] = 0
        return weights

    def levelling_move(self, u: Numbers) -> Numbers:
        """The change d of β on F, with Σd = 0, that makes u + K[F, F]·d constant."""
        if len(u) == 2:  # by far the commonest case, and simple enough to write out
            (first, between), (_, second) = self.rows.take(self.indices, 1).tolist()
            shift = (u[1] - u[0]) / (first - 2 * between + second)
            return np.array([shift, -shift])
        # With Md = (a constant) − u, the constant is the one that makes Σd = 0.
        towards_level = self._factor.solve(u[0] - u)
        per_constant = self._factor.solve(np.ones(len(u), dtype=u.dtype))
        constant = sum(towards_level.tolist()) / sum(per_constant.tolist())
        move: Numbers = towards_level - per_constant * constant
        move[0] -= sum(move.tolist())
        return move
