"""`svmviz.plot`: a fitted machine of any dimension as a Plotly figure."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from svmviz.figures.frames import figure, point_traces
from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.scene.frame import Axis, Column, Mark, Panel
from svmviz.scene.numbers import plain
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import Deadline
from svmviz.svm.hulls import closest_points_of
from svmviz.svm.kernels import Linear
from svmviz.svm.precision import Effort
from svmviz.svm.solution import SVM

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_LOPSIDED = 12  # times as wide as tall, or the reverse: then each axis gets its own scale
_LAYERS = (parts.HULLS, parts.V_STAR, parts.FIELD, parts.BOUNDARY, parts.BAND, *parts.STATES)


def plot(
    svm: SVM, *, axes: Sequence[str] | None = None, classes: Sequence[str] = ("+1", "−1")
) -> "Figure":
    """The points, the boundary and its band.

    `axes` names the coordinates (by default a data frame's columns), and `classes` the labels +1
    and −1. In any dimension but two, f runs across, so each point lies on its true side.
    """
    if not isinstance(svm, SVM):
        raise TypeError(f"plot takes the result of svmviz.fit, not {type(svm).__name__}.")
    dimension = svm.X.shape[1]
    names = [f"x{k + 1}" for k in range(dimension)] if axes is None else list(map(str, axes))
    names = (axes is None and svm._columns) or names
    if len(names) != dimension or len(classes) != 2:
        raise ValueError(f"axes must hold {dimension} names, and classes two.")
    at, panel = _in_the_plane(svm, names) if dimension == 2 else _along_f(svm, names)
    panel.marks += drawing.badges(svm)
    panel.title = f"Margin {plain(svm.margin, 6)}" if math.isfinite(svm.margin) else "w = 0"
    columns = [*parts.point_columns(svm), Column("slack", svm.slack)]
    return figure(panel, at, point_traces(at, svm.y, list(map(str, classes)), columns), _LAYERS)


def _in_the_plane(svm: SVM, names: list[str]) -> tuple[Floats, Panel]:
    window = Window.around(svm.X)
    equal = window.size.max() < _LOPSIDED * window.size.min()
    picture = fields.decision(svm, Context(window, Effort.FULL, Deadline(60)))
    marks: list[Mark] = picture or []
    if isinstance(svm.kernel, Linear) and not svm.slack.any():
        marks = drawing.hulls(svm.X, svm.y, False) + marks + drawing.bridge(closest_points_of(svm))
    note = "" if equal else "the axes have different scales, so angles are bent"
    note = note if picture is not None else "the field takes too long to draw"
    return svm.X, Panel(
        "",
        "",
        window=window,
        marks=marks,
        x=Axis(names[0]),
        y=Axis(names[1]),
        equal=equal,
        note=note,
    )


def _along_f(svm: SVM, names: list[str]) -> tuple[Floats, Panel]:
    rest, title = svm.X - svm.X.mean(axis=0), "the points' first principal axis"
    if len(names) > 1 and isinstance(svm.kernel, Linear) and math.isfinite(svm.margin):
        normal = svm.w * svm.margin
        rest, title = rest - np.outer(rest @ normal, normal), "the widest direction across w"
    up = rest @ np.linalg.svd(rest, full_matrices=False)[2][0]
    if len(names) == 1:
        up, title = svm.X[:, 0], names[0]
    at = np.column_stack([svm.training_decision, up])
    window = Window.around(np.vstack([at, [(-1, up[0]), (1, up[0])]]))
    marks = drawing.hyperplane(np.array([1.0, 0.0]), 0, window)
    note = f"{len(names)} dimensions, seen along the boundary" if len(names) > 1 else ""
    return at, Panel("", "", window=window, marks=marks, x=Axis("f(x)"), y=Axis(title), note=note)
