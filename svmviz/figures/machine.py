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
    """Draw the points, the boundary and its band.

    In any dimension but two, f runs across the figure, so each point lies on its true side.

    Args:
        svm: The result of `fit`, on points with d coordinates.
        axes: d names for the coordinates. By default a data frame's columns, or x1, x2, ….
        classes: The names of the labels +1 and −1, in that order.

    Returns:
        A Plotly figure.

    Raises:
        TypeError: `svm` is not the result of `fit`.
        ValueError: `axes` or `classes` has the wrong length.
    """
    if not isinstance(svm, SVM):
        raise TypeError(f"plot takes the result of svmviz.fit, not {type(svm).__name__}.")
    dimension = svm.X.shape[1]
    if axes is not None:
        names = list(map(str, axes))
    elif svm._columns:
        names = svm._columns
    else:
        names = [f"x{k + 1}" for k in range(dimension)]
    if len(names) != dimension or len(classes) != 2:
        raise ValueError(f"axes must hold {dimension} names, and classes two.")
    at, panel = _in_the_plane(svm, names) if dimension == 2 else _along_f(svm, names)
    panel.marks += drawing.badges(svm)
    panel.title = f"Margin {plain(svm.margin, 6)}" if math.isfinite(svm.margin) else "w = 0"
    columns = [*parts.point_columns(svm), Column("slack", svm.slack)]
    points = point_traces(at, svm.y, list(map(str, classes)), columns)
    return figure(panel, at, on_top=points, layers=_LAYERS)


def _in_the_plane(svm: SVM, names: list[str]) -> tuple[Floats, Panel]:
    """The points' places and the panel, for two dimensions."""
    window = Window.around(svm.X)
    equal = window.size.max() < _LOPSIDED * window.size.min()
    picture = fields.decision(svm, Context(window, Effort.FULL, Deadline(60)))
    marks: list[Mark] = picture or []
    if isinstance(svm.kernel, Linear) and not svm.slack.any():
        hulls = drawing.hulls(svm.X, svm.y, labelled=False)
        marks = hulls + marks + drawing.bridge(closest_points_of(svm))
    if picture is None:
        note = "the field takes too long to draw"
    elif not equal:
        note = "the axes have different scales, so angles are bent"
    else:
        note = ""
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


def _upward_axis(svm: SVM, names: list[str]) -> tuple[Floats, str]:
    """Each point's height in a figure where f runs across, and the title of that axis."""
    if len(names) == 1:
        return svm.X[:, 0], names[0]
    rest = svm.X - svm.X.mean(axis=0)
    title = "the points' first principal axis"
    if isinstance(svm.kernel, Linear) and math.isfinite(svm.margin):
        normal = svm.w * svm.margin
        rest = rest - np.outer(rest @ normal, normal)
        title = "the widest direction across w"
    widest = np.linalg.svd(rest, full_matrices=False).Vh[0]
    return rest @ widest, title


def _along_f(svm: SVM, names: list[str]) -> tuple[Floats, Panel]:
    """The points' places and the panel, for any dimension but two."""
    up, title = _upward_axis(svm, names)
    at = np.column_stack([svm.training_decision, up])
    window = Window.around(np.vstack([at, [(-1, up[0]), (1, up[0])]]))
    marks = drawing.hyperplane(np.array([1.0, 0.0]), 0, window)
    note = f"{len(names)} dimensions, seen along the boundary" if len(names) > 1 else ""
    return at, Panel("", "", window=window, marks=marks, x=Axis("f(x)"), y=Axis(title), note=note)
