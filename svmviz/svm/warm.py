"""Carry one solution over as the start for a similar problem."""

from typing import NamedTuple

import numpy as np

from svmviz.svm.arithmetic import Floats, Numbers, to_float, to_floats
from svmviz.svm.optimum import Optimum
from svmviz.svm.precision import Guess
from svmviz.svm.problem import Task


class WarmStart(NamedTuple):
    task: Task
    beta: Floats
    at_box: Numbers

    @staticmethod
    def of(optimum: Optimum) -> "WarmStart":
        return WarmStart(optimum.task, to_floats(optimum.beta), optimum.at_box)

    def guess_for(self, task: Task) -> Guess | None:
        old, beta, at_box = self
        if type(old.kernel) is not type(task.kernel) or not np.isfinite(beta).all():
            return None
        if len(task.y) != len(old.y):  # points came or went: know the rest by their place
            known = {tuple(point): index for index, point in enumerate(old.X.tolist())}
            source = [known.pop(tuple(point), -1) for point in task.X.tolist()]
            beta, at_box = np.append(beta, 0)[source], np.append(at_box, False)[source]
        if task.box is None:
            return None if at_box.any() else Guess(beta, at_box)
        if task.box != old.box and at_box.any():
            # Most points at the box stay there as it moves, and scaling keeps Σβ = 0.
            beta = beta * to_float(task.box / old.box)
        return Guess(beta, at_box & (beta * task.y > 0))
