"""Carry one solution over as the start for a similar problem."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.svm.active_set import Scores
from svmviz.svm.arithmetic import FLOAT64, Floats, Numbers, to_float, to_floats
from svmviz.svm.kernels import Gaussian, Linear
from svmviz.svm.optimum import Optimum
from svmviz.svm.precision import StartingPoint
from svmviz.svm.problem import FitRequest
from svmviz.svm.seed import LARGE


class WarmStart(NamedTuple):
    request: FitRequest
    beta: Floats
    at_box: Numbers
    scores: Scores | None  # kept where they are worth keeping

    @staticmethod
    def of(optimum: Optimum) -> "WarmStart":
        scores = None
        if isinstance(optimum.request.kernel, Gaussian) and optimum.arithmetic is FLOAT64:
            scores = None if optimum.gram.far else Scores(optimum.scores, optimum.summed)
        return WarmStart(optimum.request, to_floats(optimum.beta), optimum.at_box, scores)

    def guess_for(self, request: FitRequest) -> StartingPoint | None:
        old, beta, at_box, _ = self
        if type(old.kernel) is not type(request.kernel) or not math.isfinite(beta.dot(old.y)):
            return None
        if (
            len(request.y) > LARGE
            and isinstance(request.kernel, Linear)
            and not self._is_near(request)
        ):
            return None  # a seed is quicker than the walk from there
        if len(request.y) != len(old.y):  # points came or went: know the rest by their place
            known = {tuple(point): index for index, point in enumerate(old.X.tolist())}
            source = [known.pop(tuple(point), -1) for point in request.X.tolist()]
            beta, at_box = np.append(beta, 0)[source], np.append(at_box, False)[source]
        elif request.box == old.box and request.y.tobytes() == old.y.tobytes():
            return StartingPoint(beta, at_box, self._scores_after_drag(request))
        if request.box is None:
            return None if at_box.any() else StartingPoint(beta, at_box)
        if request.box != old.box and at_box.any():
            # Most points at the box stay there as it moves, and scaling keeps Σβ = 0.
            beta = beta * to_float(request.box / old.box)
        return StartingPoint(beta, at_box & (beta * request.y > 0))

    def _is_near(self, request: FitRequest) -> bool:
        old = self.request
        if request.box != old.box and not (
            request.box and old.box and 0.8 < request.box / old.box < 1.25
        ):
            return False
        if request.X.shape != old.X.shape:
            return abs(len(request.y) - len(old.y)) == 1
        return bool(np.count_nonzero((request.X != old.X).any(axis=1) | (request.y != old.y)) <= 1)

    def _scores_after_drag(self, request: FitRequest) -> Scores | None:
        """Kβ from two rows of K instead of one per support vector, if a single point has moved."""
        old, beta = self.request, self.beta
        if self.scores is None or request.kernel != old.kernel or request.X.shape != old.X.shape:
            return None
        changed = (request.X != old.X).nonzero()[0]
        if not len(changed) or changed[0] != changed[-1]:
            return None
        moved = changed[0]
        ends = np.array([old.X[moved], request.X[moved]])
        before, after = request.kernel._matrix(ends, request.X, FLOAT64)
        values = self.scores.values + beta[moved] * (after - before)
        values[moved] = after.dot(beta)
        return Scores(values, self.scores.summed + 2 * abs(beta[moved]))
