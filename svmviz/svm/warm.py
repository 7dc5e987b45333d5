"""Carry one solution over as the start for a similar problem."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.svm.active_set import Scores
from svmviz.svm.arithmetic import FLOAT64, Floats, Numbers, to_float, to_floats
from svmviz.svm.kernels import Gaussian, Linear
from svmviz.svm.optimum import Optimum
from svmviz.svm.precision import Guess
from svmviz.svm.problem import Task
from svmviz.svm.seed import LARGE


class WarmStart(NamedTuple):
    task: Task
    beta: Floats
    at_box: Numbers
    scores: Scores | None  # kept where they are worth keeping

    @staticmethod
    def of(optimum: Optimum) -> "WarmStart":
        scores = None
        if isinstance(optimum.task.kernel, Gaussian) and optimum.arithmetic is FLOAT64:
            scores = None if optimum.gram.far else Scores(optimum.scores, optimum.summed)
        return WarmStart(optimum.task, to_floats(optimum.beta), optimum.at_box, scores)

    def guess_for(self, task: Task) -> Guess | None:
        old, beta, at_box, _ = self
        if type(old.kernel) is not type(task.kernel) or not math.isfinite(beta.dot(old.y)):
            return None
        if len(task.y) > LARGE and isinstance(task.kernel, Linear) and not self._is_near(task):
            return None  # a seed is quicker than the walk from there
        if len(task.y) != len(old.y):  # points came or went: know the rest by their place
            known = {tuple(point): index for index, point in enumerate(old.X.tolist())}
            source = [known.pop(tuple(point), -1) for point in task.X.tolist()]
            beta, at_box = np.append(beta, 0)[source], np.append(at_box, False)[source]
        elif task.box == old.box and task.y.tobytes() == old.y.tobytes():
            return Guess(beta, at_box, self._scores_after_drag(task))
        if task.box is None:
            return None if at_box.any() else Guess(beta, at_box)
        if task.box != old.box and at_box.any():
            # Most points at the box stay there as it moves, and scaling keeps Σβ = 0.
            beta = beta * to_float(task.box / old.box)
        return Guess(beta, at_box & (beta * task.y > 0))

    def _is_near(self, task: Task) -> bool:
        old = self.task
        if task.box != old.box and not (task.box and old.box and 0.8 < task.box / old.box < 1.25):
            return False
        if task.X.shape != old.X.shape:
            return abs(len(task.y) - len(old.y)) == 1
        return bool(np.count_nonzero((task.X != old.X).any(axis=1) | (task.y != old.y)) <= 1)

    def _scores_after_drag(self, task: Task) -> Scores | None:
        """Kβ from two rows of K instead of one per support vector, if a single point has moved."""
        old, beta = self.task, self.beta
        if self.scores is None or task.kernel != old.kernel or task.X.shape != old.X.shape:
            return None
        changed = (task.X != old.X).nonzero()[0]
        if not len(changed) or changed[0] != changed[-1]:
            return None
        moved = changed[0]
        ends = np.array([old.X[moved], task.X[moved]])
        before, after = task.kernel._matrix(ends, task.X, FLOAT64)
        values = self.scores.values + beta[moved] * (after - before)
        values[moved] = after.dot(beta)
        return Scores(values, self.scores.summed + 2 * abs(beta[moved]))
