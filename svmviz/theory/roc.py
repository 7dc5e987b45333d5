"""The confusion matrix and the ROC curve of a score. A score at the threshold predicts +1."""

from dataclasses import dataclass

import numpy as np

from svmviz.svm.arithmetic import Floats


@dataclass(frozen=True, kw_only=True)
class Confusion:
    """How many points have each pair of a true and a predicted label. Both classes have points."""

    found: int  # +1, and called +1
    missed: int  # +1, but called −1
    false_alarms: int  # −1, but called +1
    cleared: int  # −1, and called −1

    @property
    def positives(self) -> int:
        return self.found + self.missed

    @property
    def negatives(self) -> int:
        return self.false_alarms + self.cleared

    @property
    def total(self) -> int:
        return self.positives + self.negatives

    @property
    def accuracy(self) -> float:
        """The share of all the points that are called by their own label."""
        return (self.found + self.cleared) / self.total

    @property
    def recall(self) -> float:
        """The share of the +1 points that are called +1."""
        return self.found / self.positives

    @property
    def false_alarm_rate(self) -> float:
        """The share of the −1 points that are called +1."""
        return self.false_alarms / self.negatives

    @property
    def precision(self) -> float | None:
        """The share of the points called +1 that are +1. None if no point is called +1."""
        alarms = self.found + self.false_alarms
        return self.found / alarms if alarms else None


def confusion(scores: Floats, y: Floats, threshold: float) -> Confusion:
    """The counts for the rule that predicts +1 where the score is at least `threshold`."""
    is_called_plus = scores >= threshold
    is_plus = y > 0
    return Confusion(
        found=int(np.sum(is_plus & is_called_plus)),
        missed=int(np.sum(is_plus & ~is_called_plus)),
        false_alarms=int(np.sum(~is_plus & is_called_plus)),
        cleared=int(np.sum(~is_plus & ~is_called_plus)),
    )


def roc_curve(scores: Floats, y: Floats) -> Floats:
    """Rows of (false alarm rate, recall), from (0, 0) to (1, 1) as the threshold falls.

    Points with equal scores change sides together, so there is one row for each distinct score.
    A tie between the classes then makes a sloping piece. `y` must hold both labels.
    """
    order = np.argsort(-scores)
    falling, is_plus = scores[order], y[order] > 0
    is_last_of_its_score = np.append(falling[1:] != falling[:-1], True)
    found = np.cumsum(is_plus)[is_last_of_its_score]
    false_alarms = np.cumsum(~is_plus)[is_last_of_its_score]
    rates = np.column_stack([false_alarms / false_alarms[-1], found / found[-1]])
    return np.vstack([(0, 0), rates])


def area_under(curve: Floats) -> float:
    """The share of pairs of a +1 and a −1 point in which the +1 point scores higher.

    A tie counts as half.
    """
    across, up = curve.T
    mean_heights = (up[1:] + up[:-1]) / 2
    return float(np.diff(across) @ mean_heights)
