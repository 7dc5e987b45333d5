"""A line and its band that the student places by two handles, and their cost."""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.kit import drawing
from svmviz.kit.lesson import Unsolved
from svmviz.scene.frame import Badges, Curves, Handle, Mark, Segments
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats, Indices
from svmviz.svm.lines import cost
from svmviz.svm.solution import SVM

HANDLES: list[Mark] = [
    Handle(Role.OWN_LINE, "centre", "Your line goes through this handle"),
    Handle(Role.PLUS, "edge", "This handle turns your band and sets its width"),
]
DECIMALS = 12  # rounding to these clears away float error, so that a 0 shows as 0


@dataclass(frozen=True, kw_only=True)
class OwnRule:
    """The rule with f = 0 at the handle `centre`, and f = +1 at the handle `edge`."""

    centre: Floats
    edge: Floats
    w: Floats
    b: float
    yf: Floats  # y·f at each point
    slack: Floats
    errors: Indices  # f = 0 predicts +1
    cost: float


def rule_of(scene: Scene, svm: SVM, window: Window) -> OwnRule:
    """The scene's own rule, on the points of `svm`. Raises `Unsolved` if its handles meet."""
    centre = np.array(scene.handles["centre"])
    edge = np.array(scene.handles["edge"])
    reach = edge - centre
    if np.hypot(*reach) < 1e-6 * window.size.min():
        raise Unsolved(
            "The two handles are in the same place. Pull them apart to make a band.", board=HANDLES
        )
    w = reach / (reach @ reach)
    b = round(float(w @ centre), DECIMALS)
    yf = (svm.y * ((svm.X - centre) @ w)).round(DECIMALS)
    is_called_blue = svm.y * yf >= 0
    return OwnRule(
        centre=centre,
        edge=edge,
        w=w,
        b=b,
        yf=yf,
        slack=np.maximum(0, 1 - yf),
        errors=np.flatnonzero(is_called_blue != (svm.y > 0)),
        cost=cost(svm.X, svm.y, w, b, C=svm.C),
    )


def own_marks(own: OwnRule, svm: SVM, window: Window) -> list[Mark]:
    """The line, its band, and each point's slack and error."""
    line = drawing.level_line(own.w, own.b, window)
    on_own_edge = svm.X + np.outer(svm.y * own.slack, own.edge - own.centre)
    with_slack = np.flatnonzero(own.slack)
    return [
        drawing.strip(Role.OWN_BAND, own.w, low=own.b - 1, high=own.b + 1, window=window),
        Curves(Role.OWN_LINE, [line]),
        *drawing.line_label(Role.OWN_LINE, line, "your line", window, side=-1),
        Segments(Role.SLACK, svm.X[with_slack], on_own_edge[with_slack], index=with_slack),
        Segments(Role.OWN_DISTANCE, own.centre[None], own.edge[None]),
        Badges(Role.ERROR, own.errors),
    ]


def best_marks(svm: SVM, window: Window) -> list[Mark]:
    """The SVM's line for comparison, if it has one."""
    if math.isinf(svm.margin):
        return []
    line = drawing.level_line(svm.w, svm.b, window)
    return [
        Curves(Role.GHOST, [line]),
        *drawing.line_label(Role.GHOST, line, "the SVM’s line", window, side=-1, share=0.15),
    ]
