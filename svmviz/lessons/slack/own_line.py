"""The view of /slack in which the student places a line and its band, and sees their cost."""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.kit import drawing
from svmviz.kit.context import Context
from svmviz.kit.lesson import Unsolved
from svmviz.scene.frame import (
    Axis,
    Badges,
    Column,
    Curves,
    Dots,
    Frame,
    Handle,
    Label,
    Mark,
    Panel,
    Readout,
    Segments,
)
from svmviz.scene.notation import THRESHOLD
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.lines import cheapest_thresholds, cost
from svmviz.svm.solution import SVM

OWN_YF = "your y·f"  # the title of a column, which an exercise reads
_HANDLES: list[Mark] = [
    Handle(Role.OWN_LINE, "centre", "Your line goes through this handle"),
    Handle(Role.PLUS, "edge", "This handle turns your band and sets its width"),
]
_DECIMALS = 12  # rounding to these clears away float error, so that a 0 shows as 0


@dataclass(frozen=True, kw_only=True)
class OwnRule:
    """The rule with f = 0 at the handle `centre`, and f = +1 at the handle `edge`."""

    centre: Floats
    edge: Floats
    w: Floats
    b: float
    yf: Floats  # y·f at each point
    slack: Floats
    cost: float


def view(svm: SVM, scene: Scene, ctx: Context) -> Frame:
    own = _line_of(scene, svm, ctx.window)
    sign = ctx.notation.b_sign
    return Frame(
        _sentence(own, svm),
        board=[*_own_marks(own, svm, ctx.window), *_best_marks(svm, ctx.window), *_HANDLES],
        readouts=_readouts(own, svm, sign),
        panels=[_cost_against_b(own, svm, sign)],
        columns=[Column(OWN_YF, own.yf), Column("your z", own.slack)],
    )


def _line_of(scene: Scene, svm: SVM, window: Window) -> OwnRule:
    centre = np.array(scene.handles["centre"])
    edge = np.array(scene.handles["edge"])
    reach = edge - centre
    if np.hypot(*reach) < 1e-6 * window.size.min():
        raise Unsolved(
            "The two handles are in the same place. Pull them apart to make a band.", board=_HANDLES
        )
    w = reach / (reach @ reach)
    b = round(float(w @ centre), _DECIMALS)
    yf = (svm.y * ((svm.X - centre) @ w)).round(_DECIMALS)
    return OwnRule(
        centre=centre,
        edge=edge,
        w=w,
        b=b,
        yf=yf,
        slack=np.maximum(0, 1 - yf),
        cost=cost(svm.X, svm.y, w, b, C=svm.C),
    )


def _sentence(own: OwnRule, svm: SVM) -> str:
    low, high = (round(end, _DECIMALS) for end in cheapest_thresholds(svm.X, svm.y, own.w))
    if math.isclose(low, high):
        where = f"at {THRESHOLD.equals(low)}"
    else:
        where = f"for any {THRESHOLD.between(low, high)}, where its curve is flat"
    return (
        f"Your band costs {plain(own.cost)}, and the SVM’s costs {plain(svm.certificate.primal)}. "
        f"If you only slide your band, its cost is least {where}."
    )


def _own_marks(own: OwnRule, svm: SVM, window: Window) -> list[Mark]:
    line = drawing.level_line(own.w, own.b, window)
    on_own_edge = svm.X + np.outer(svm.y * own.slack, own.edge - own.centre)
    with_slack = np.flatnonzero(own.slack)
    is_called_blue = svm.y * own.yf >= 0
    return [
        drawing.strip(Role.OWN_BAND, own.w, low=own.b - 1, high=own.b + 1, window=window),
        Curves(Role.OWN_LINE, [line]),
        *drawing.line_label(Role.OWN_LINE, line, "your line", window, side=-1),
        Segments(Role.SLACK, svm.X[with_slack], on_own_edge[with_slack], index=with_slack),
        Segments(Role.OWN_DISTANCE, own.centre[None], own.edge[None]),
        Badges(Role.ERROR, np.flatnonzero(is_called_blue != (svm.y > 0))),
    ]


def _best_marks(svm: SVM, window: Window) -> list[Mark]:
    if math.isinf(svm.margin):
        return []
    line = drawing.level_line(svm.w, svm.b, window)
    return [
        Curves(Role.GHOST, [line]),
        *drawing.line_label(Role.GHOST, line, "the SVM’s line", window, side=-1, share=0.15),
    ]


def _readouts(own: OwnRule, svm: SVM, sign: int) -> list[Readout]:
    terms = (float(own.w @ own.w) / 2, svm.C * own.slack.sum())
    return [
        readout("width_term", r"\text{your first term}", terms[0]),
        readout("slack_term", r"\text{your second term}", terms[1]),
        readout("your_terms", r"\text{your two terms}", terms),
        readout("your_cost", r"\text{your cost}", own.cost),
        readout("primal", r"\text{least cost}", svm.certificate.primal),
        readout("your_b", r"\text{your}\ b", sign * own.b),
    ]


def _cost_against_b(own: OwnRule, svm: SVM, sign: int) -> Panel:
    """A curve for the student's w and one for the best w. `sign` turns b into the reader's."""
    own_cheapest = cheapest_thresholds(svm.X, svm.y, own.w)
    in_view = (own.b, *own_cheapest, *svm.b_interval)
    span = (min(in_view) - 0.8, max(in_view) + 0.8)
    marks: list[Mark] = []
    for w, cheapest, role, name, label_side in (
        (own.w, own_cheapest, Role.OWN_LINE, "your w", 1),
        (svm.w, svm.b_interval, Role.GHOST, "the SVM’s w", -1),
    ):
        b, costs = _costs_at_corners(svm, w, span)
        bottom = np.column_stack([sign * np.array(cheapest), np.interp(cheapest, b, costs)])
        marks += [
            Curves(role, [np.column_stack([sign * b, costs])]),
            Curves(Role.FLAT_BOTTOM, [bottom]),
            Label(role, bottom.mean(axis=0), name, toward=(0, label_side), gap=4),
        ]
    marks.append(Dots(Role.SUPPORT_DOT, np.array([(sign * own.b, own.cost)])))
    left, right = sorted(sign * end for end in span)
    return Panel(
        "cost",
        "The cost as the band slides",
        window=Window(left, right, bottom=0.7 * svm.certificate.primal, top=1.3 * own.cost),
        marks=marks,
        x=Axis("b, which slides the band"),
        y=Axis("cost"),
    )


def _costs_at_corners(svm: SVM, w: Floats, span: tuple[float, float]) -> tuple[Floats, Floats]:
    """The values of b in `span` at which a point meets its edge, and the cost at each.

    Between two of them, the cost is a straight line.
    """
    projections = svm.X @ w
    b = np.unique(np.clip([*span, *(projections - svm.y)], *span))
    slack = np.maximum(0, 1 - svm.y * (projections - b[:, None]))
    return b, w @ w / 2 + svm.C * slack.sum(axis=1)
