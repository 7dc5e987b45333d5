"""The chart of the losses against y·f, with every point on it."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from svmviz.kit import Axis, Curves, Dots, Floats, Indices, Label, Mark, Panel, Polygons, Role, SVM
from svmviz.kit import Window, drawing
from svmviz.theory.logistic import logistic_loss

NAME = "losses"
_BEND = np.linspace(-8, 8, 65)  # outside this range of y·f, the logistic loss looks straight
_CROWD = 100  # with more points, their dots are smaller


class Losses(NamedTuple):
    """One loss at each of the points. The chart draws its curve under them."""

    draw_curve: Callable[[Window], list[Mark]]
    yf: Floats
    values: Floats


def zero_one(yf: Floats, errors: Indices) -> Losses:
    """y·f alone cannot tell this loss: f = 0 predicts +1, which is wrong only where y = −1."""
    values = np.zeros(len(yf))
    values[errors] = 1
    return Losses(_zero_one_curve, yf, values)


def hinge(yf: Floats) -> Losses:
    """max(0, 1 − y·f), which is the slack."""
    return Losses(_hinge_curve, yf, np.maximum(0, 1 - yf))


def hinge_of(svm: SVM) -> Losses:
    """The hinge loss of a fit, which is exactly 0 on the edges of its band."""
    return Losses(_hinge_curve, svm.y * svm.training_decision, svm.slack)


def logistic(yf: Floats) -> Losses:
    """ln(1 + exp(−y·f)): the very loss that the fit uses, and not one scaled to pass (0, 1)."""
    return Losses(_logistic_curve, yf, logistic_loss(yf))


def chart(title: str, losses: Sequence[Losses], y: Floats, followed: int | None = None) -> Panel:
    """Each of the losses as a curve with the points on it. The point `followed` is numbered."""
    window = _window(np.concatenate([loss.yf for loss in losses]))
    wrong_side = window._replace(right=0)
    marks: list[Mark] = [
        Polygons(Role.WRONG_SIDE, [wrong_side.corners]),
        Label(Role.GHOST, (0, 0.92 * window.top), "← wrong side", toward=(-1, 0), gap=4),
        Label(Role.GHOST, (0, 0.92 * window.top), "own side →", toward=(1, 0), gap=4),
    ]
    for loss in losses:
        marks += loss.draw_curve(window)

    roles = drawing.BEADS if len(y) <= _CROWD else (Role.SMALL_PLUS, Role.SMALL_MINUS)
    places = [np.column_stack([loss.yf, loss.values]) for loss in losses]
    for on_one_curve in places:
        marks += drawing.small_points(on_one_curve, y, roles)
    if followed is not None:
        marks += _numbered(np.array([on_one_curve[followed] for on_one_curve in places]), followed)
    return Panel(
        NAME,
        title,
        window=window,
        marks=marks,
        x=Axis(r"$y \cdot f$, label times score"),
        y=Axis("loss"),
    )


def _window(yf: Floats) -> Window:
    """It holds every point. It grows by whole numbers, so that it keeps still during a drag."""
    left = float(min(-2, math.floor(1.05 * yf.min())))
    right = float(max(4, math.ceil(1.05 * yf.max())))
    top = 1.1 * (1 - left)
    return Window(left, right, -0.1 * top, top)


def _numbered(dots: Floats, index: int) -> list[Mark]:
    """A ring round each of one point's dots, and its number above the highest."""
    highest = dots[dots[:, 1].argmax()]
    return [
        Dots(Role.FOLLOWED, dots),
        drawing.point_name(Role.ORIGIN, highest, f"#{index + 1}", (1, 1)),
    ]


def _zero_one_curve(window: Window) -> list[Mark]:
    wrong = np.array([(window.left, 1), (0, 1)])
    right = np.array([(0, 0), (window.right, 0)])
    return [
        Curves(Role.ZERO_ONE_LOSS, [wrong, right]),
        Label(Role.ZERO_ONE_LOSS, (0.6 * window.left, 1), "0–1 loss", toward=(0, -1), gap=4),
    ]


def _hinge_curve(window: Window) -> list[Mark]:
    corners = np.array([(window.left, 1 - window.left), (1, 0), (window.right, 0)])
    named_at = 0.45 * window.left
    return [
        Curves(Role.ERROR_LINE, [corners]),
        Label(Role.ERROR_LINE, (named_at, 1 - named_at), "hinge loss", toward=(1, 1), gap=4),
    ]


def _logistic_curve(window: Window) -> list[Mark]:
    yf = np.unique(np.clip([window.left, *_BEND, window.right], window.left, window.right))
    named_at = np.array([0.4 * window.right])
    place = np.concatenate([named_at, logistic_loss(named_at)])
    return [
        Curves(Role.RIVAL, [np.column_stack([yf, logistic_loss(yf)])]),
        Label(Role.RIVAL, place, "logistic loss", toward=(0, 1), gap=8),
    ]
