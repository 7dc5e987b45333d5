"""`svmviz.plot`: a fitted machine of any dimension as a Plotly figure."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.figures import views
from svmviz.figures.fitted_rule import FittedRule, rule_of
from svmviz.figures.frames import figure, point_traces
from svmviz.kit import drawing, held_out, parts
from svmviz.scene.frame import Badges, Column, Dots, Mark
from svmviz.scene.numbers import plain
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_LAYERS = (
    *(parts.HULLS, parts.V_STAR, parts.FIELD, parts.BOUNDARY, parts.BAND, *parts.STATES),
    *(held_out.POINTS, held_out.ERRORS),
)


def plot(
    svm: object,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    axes: Sequence[str] | None = None,
    classes: Sequence[str] | None = None,
    features: Sequence[str | int] | None = None,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    pair: Sequence[Any] | None = None,
) -> "Figure":
    """Draw the points, the boundary and its band.

    In any dimension but two, f runs across the figure, so each point lies on its true side.

    Args:
        svm: The result of `fit`, or a fitted SVC or SVMClassifier, on points with d coordinates.
        X: For an SVC, its training points. Without them, only its support vectors are drawn.
        y: Their labels.
        axes: d names for the coordinates. By default a data frame's columns, or x1, x2, ….
        classes: The names of the classes +1 and −1, in that order. By default their labels.
        features: Two coordinates to draw, by name or by position from 0. The boundary is then
            the one on which every other coordinate is at its mean.
        test: Test points and their labels.
        pair: For an estimator with more than two classes, the labels of the two to draw.

    Returns:
        A Plotly figure.

    Raises:
        TypeError: `svm` is none of these.
        ValueError: Another argument does not suit it.
    """
    rule = rule_of(svm, X, y, pair)
    names = _names_of(rule, axes)
    if classes is None:
        classes = ("+1", "−1") if rule.labels == (1, -1) else rule.labels
    if len(names) != rule.X.shape[1] or len(classes) != 2:
        raise ValueError(f"axes must hold {rule.X.shape[1]} names, and classes two.")
    test_points, test_signs = _test_points(rule, test)
    shown = np.vstack([rule.X, test_points])
    if features is None and len(names) != 2:
        panel, place = views.along_f(rule, shown, names)
    else:
        panel, place = views.on_two_features(rule, shown, names, _positions_of(features, names))

    panel.title = f"Margin {plain(rule.margin, 6)}" if math.isfinite(rule.margin) else "$w = 0$"
    if len(test_points):
        is_wrong = (rule.settled_decision(test_points) >= 0) != (test_signs > 0)
        panel.marks += _test_marks(place(test_points), test_signs, is_wrong)
        panel.title += f" · {is_wrong.sum()} of {len(is_wrong)} test points wrong"
    badges, columns = _about_the_points(rule)
    panel.marks += badges
    at = place(rule.X)
    points = point_traces(at, rule.y, list(map(str, classes)), columns)
    return figure(panel, at, on_top=points, layers=_LAYERS)


def _names_of(rule: FittedRule, axes: Sequence[str] | None) -> list[str]:
    if axes is not None:
        return list(map(str, axes))
    return rule.columns or [f"x{k + 1}" for k in range(rule.X.shape[1])]


def _positions_of(features: Sequence[str | int] | None, names: list[str]) -> list[int]:
    if features is None:
        return [0, 1]
    positions = [names.index(one) if one in names else one for one in features]
    for one in positions:
        if one not in range(len(names)):
            raise ValueError(f"There is no feature {one!r}. The features are {names}.")
    if len(set(positions)) != 2 or len(positions) != 2:
        raise ValueError(f"features must name two different features, not {features!r}.")
    return list(map(int, positions))


def _test_points(
    rule: FittedRule, test: tuple[ArrayLike, ArrayLike] | None
) -> tuple[Floats, Floats]:
    if test is None:
        return rule.X[:0], rule.y[:0]
    if not (isinstance(test, tuple | list) and len(test) == 2):
        raise ValueError("Give the test points with their labels: test=(X_test, y_test).")
    points, signs, _ = rule.read(*test, "test")
    return points, signs


def _test_marks(at: Floats, signs: Floats, is_wrong: NDArray[np.bool_]) -> list[Mark]:
    return [
        Dots(Role.TEST_PLUS, at[signs > 0]),
        Dots(Role.TEST_MINUS, at[signs < 0]),
        Dots(Role.TEST_ERROR, at[is_wrong]),
    ]


def _about_the_points(rule: FittedRule) -> tuple[list[Mark], list[Column]]:
    """The badges, and what pointing at a point shows."""
    if svm := rule.svm:
        return drawing.badges(svm), [*parts.point_columns(svm), Column("slack", svm.slack)]
    f = rule.decision(rule.X)
    badges: list[Mark] = [
        Badges(Role.SUPPORT, np.flatnonzero(rule.alpha)),
        Badges(Role.ERROR, np.flatnonzero((f >= 0) != (rule.y > 0))),
    ]
    return badges, [Column(r"$y \cdot f$", rule.y * f), Column(r"$\alpha$", rule.alpha)]
