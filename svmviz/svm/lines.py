"""How good a hyperplane of one's own is: its margin (Def 4.1.1) and its cost (Thm 4.1.5)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.arithmetic import Floats, to_float
from svmviz.svm.inputs import as_written, read_box, read_labelled, read_points


@dataclass(frozen=True)
class Direction:
    """What a given w achieves with its best threshold."""

    b: float  # b_w, halfway between the two classes' nearest projections
    gap: float  # from the highest negative projection to the lowest positive one
    margin: float  # gap / 2‖w‖, negative if the projections overlap

    @property
    def admissible(self) -> bool:
        """Whether w lies in A_Z, up to rounding."""
        return self.gap >= 2 - 1e-9


def _project(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """⟨w, x⟩ at each point, the labels and w, all checked."""
    points, labels = read_labelled(X, y)
    (normal,) = read_points(np.asarray(w)[None], "w", points.shape[1])
    return points @ normal, labels, normal


def _threshold(b: float) -> float:
    if not math.isfinite(as_written(b)):
        raise ValueError(f"b must be one finite number, not {b!r}.")
    return b


def _ceiling(lam: float | None, C: float | None) -> float:
    box = read_box(lam, C)
    if box is None:
        raise ValueError("A cost needs a finite lam or C.")
    return to_float(box)


def best_threshold(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Direction:
    """The threshold that gives the direction `w` its largest margin (Def 4.1.1).

    Args:
        X: N × d points.
        y: N labels, each +1 or −1, with both classes present.
        w: d coordinates, not all zero.

    Returns:
        That threshold, with the gap and the margin. Both are negative if `w` does not separate.

    Raises:
        ValueError: An argument is malformed, or `w` is zero.
    """
    scores, labels, normal = _project(X, y, w)
    if not normal.any():
        raise ValueError("w must not be zero.")
    low = float(scores[labels < 0].max())
    high = float(scores[labels > 0].min())
    gap = high - low
    return Direction(b=(low + high) / 2, gap=gap, margin=gap / 2 / math.hypot(*normal))


def cost(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike,
    b: float,
    *,
    lam: float | None = None,
    C: float | None = None,
    p: float = 1,
) -> float:
    """The cost of a hyperplane: ½‖w‖² + C·Σ zᵢᵖ, with the slack z = max(0, 1 − y(⟨w, x⟩ − b)).

    Args:
        X: N × d points.
        y: N labels, each +1 or −1, with both classes present.
        w: The d coordinates of the normal.
        b: The threshold.
        lam: λ, for C = λ². Give a finite `lam` or a finite `C`.
        C: The price of slack.
        p: The power of the slack, at least 1.

    Raises:
        ValueError: An argument is malformed, or the price is missing or infinite.
    """
    if not p >= 1:
        raise ValueError(f"p must be at least 1, not {p!r}.")
    scores, labels, normal = _project(X, y, w)
    slack = np.maximum(0, 1 - labels * (scores - _threshold(b)))
    return float(normal @ normal / 2 + _ceiling(lam, C) * (slack**p).sum())


def cheapest_thresholds(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> tuple[float, float]:
    """The interval of b over which the `cost` of this w is least, for p = 1 and any λ.

    Args:
        X: N × d points.
        y: N labels, each +1 or −1, with both classes present.
        w: The d coordinates of the normal.

    Returns:
        The least and the greatest such b.

    Raises:
        ValueError: An argument is malformed.
    """
    scores, labels, _ = _project(X, y, w)
    # The slope in b starts at minus the number of negative points, and rises by one at each kink.
    kinks = np.sort(scores - labels)
    negatives = np.count_nonzero(labels < 0)
    return float(kinks[negatives - 1]), float(kinks[negatives])


def lagrangian(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike,
    b: float,
    slack: ArrayLike,
    alpha: ArrayLike,
    *,
    lam: float | None = None,
    C: float | None = None,
) -> float:
    """G of Thm 4.1.5: ½‖w‖² + C·Σz + Σα(1 − y(⟨w, x⟩ − b) − z).

    Args:
        X: N × d points.
        y: N labels, each +1 or −1, with both classes present.
        w: The d coordinates of the normal.
        b: The threshold.
        slack: The N values z.
        alpha: The N multipliers α.
        lam: λ, for C = λ². Give a finite `lam` or a finite `C`.
        C: The price of slack.

    Raises:
        ValueError: An argument is malformed, or the price is missing or infinite.
    """
    scores, labels, normal = _project(X, y, w)
    z, weights = (
        read_points(np.asarray(v)[None], "slack or alpha", len(labels))[0] for v in (slack, alpha)
    )
    shortfall = 1 - labels * (scores - _threshold(b)) - z
    return float(normal @ normal / 2 + _ceiling(lam, C) * z.sum() + weights @ shortfall)
