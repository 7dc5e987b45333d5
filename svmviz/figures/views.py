"""Two ways to put a rule of any dimension on a flat figure."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from contourpy import contour_generator

from svmviz.figures.fitted_rule import FittedRule
from svmviz.kit import drawing, fields
from svmviz.kit.context import Context
from svmviz.scene.frame import Axis, Curves, Mark, Panel
from svmviz.scene.markup import verbatim
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import Deadline
from svmviz.svm.hulls import closest_points_of
from svmviz.svm.kernels import Linear
from svmviz.svm.precision import Effort
from svmviz.svm.solution import SVM

_LOPSIDED = 12  # times as wide as tall, or the reverse: then each axis gets its own scale
_GRID = 100  # lines each way, on which a level of f is traced
_LEVELS = {Role.MARGIN_MINUS: -1, Role.MARGIN_PLUS: 1, Role.BOUNDARY: 0}


class View(NamedTuple):
    panel: Panel
    place: Callable[[Floats], Floats]  # where on the panel each of some points goes


def on_two_features(rule: FittedRule, shown: Floats, names: list[str], two: list[int]) -> View:
    """Any other feature is held at its mean. `shown` has all the points that must be in view."""
    window = Window.around(shown[:, two])
    equal = window.size.max() < _LOPSIDED * window.size.min()
    notes = [] if equal else ["the axes have different scales, so angles are bent"]
    if len(names) > 2:
        notes.append("other features are at their means, so a point's side here may not be its own")
    is_the_plane = two == list(range(len(names)))
    marks = _as_on_the_board(rule.svm, window) if rule.svm and is_the_plane else None
    if marks is None:
        marks = _level_curves(rule, window, two)
    x, y = (Axis(verbatim(names[feature])) for feature in two)
    panel = Panel("", "", window=window, marks=marks, x=x, y=y, equal=equal, note="; ".join(notes))
    return View(panel, lambda points: points[:, two])


def _as_on_the_board(svm: SVM, window: Window) -> list[Mark] | None:
    """None if the field takes too long to draw."""
    marks = fields.decision(svm, Context(window, Effort.FULL, Deadline(60)))
    if marks is not None and isinstance(svm.kernel, Linear) and not svm.slack.any():
        hulls = drawing.hulls(svm.X, svm.y, labelled=False)
        return hulls + marks + drawing.bridge(closest_points_of(svm))
    return marks


def _level_curves(rule: FittedRule, window: Window, two: list[int]) -> list[Mark]:
    """Where f is −1, +1 and 0, as the two features vary."""
    xs, ys = np.linspace(*window[:2], _GRID), np.linspace(*window[2:], _GRID)
    points = np.tile(rule.X.mean(axis=0), (_GRID**2, 1))
    points[:, two] = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    contours = contour_generator(xs, ys, rule.decision(points).reshape(_GRID, _GRID))
    return [
        Curves(role, [np.asarray(line) for line in contours.lines(level)])
        for role, level in _LEVELS.items()
    ]


def along_f(rule: FittedRule, shown: Floats, names: list[str]) -> View:
    """f runs across, so that each point lies on its true side."""
    upward, title = _upward_direction(rule, names)
    mean = rule.X.mean(axis=0) if len(names) > 1 else 0

    def place(points: Floats) -> Floats:
        if rule.svm and points is rule.X:
            f = rule.svm.training_decision
        else:
            f = rule.settled_decision(points)
        return np.column_stack([f, (points - mean) @ upward])

    at = np.vstack([place(rule.X), place(shown[len(rule.X) :])])
    window = Window.around(np.vstack([at, [(-1, at[0, 1]), (1, at[0, 1])]]))
    marks = drawing.hyperplane(np.array([1.0, 0.0]), 0, window)
    note = f"{len(names)} dimensions, seen along the boundary" if len(names) > 1 else ""
    panel = Panel("", "", window=window, marks=marks, x=Axis("$f(x)$"), y=Axis(title), note=note)
    return View(panel, place)


def _upward_direction(rule: FittedRule, names: list[str]) -> tuple[Floats, str]:
    """A unit vector, and the title of its axis."""
    if len(names) == 1:
        return np.ones(1), verbatim(names[0])
    rest = rule.X - rule.X.mean(axis=0)
    title = "the points' first principal axis"
    if isinstance(rule.kernel, Linear) and math.isfinite(rule.margin):
        normal = (rule.svm.w if rule.svm else (rule.alpha * rule.y) @ rest) * rule.margin
        rest = rest - np.outer(rest @ normal, normal)
        title = "the widest direction across $w$"
    return np.linalg.svd(rest, full_matrices=False).Vh[0], title
