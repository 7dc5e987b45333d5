"""The view of /slack in which the student places a line and its band, and sees their cost."""

import math

import numpy as np

from svmviz.kit import THRESHOLD, Axis, Column, Context, Curves, Dots, Floats, Frame, Label, Mark
from svmviz.kit import Panel, Readout, Role, SVM, Scene, Window, own_band, plain, readout
from svmviz.kit.own_band import OwnRule
from svmviz.svm.lines import cheapest_thresholds

OWN_YF = r"your $y \cdot f$"  # the title of a column, which an exercise reads


def view(svm: SVM, scene: Scene, ctx: Context) -> Frame:
    own = own_band.rule_of(scene, svm, ctx.window)
    sign = ctx.notation.b_sign
    return Frame(
        _sentence(own, svm),
        board=[
            *own_band.own_marks(own, svm, ctx.window),
            *own_band.best_marks(svm, ctx.window),
            *own_band.HANDLES,
        ],
        readouts=_readouts(own, svm, sign),
        panels=[_cost_against_b(own, svm, sign)],
        columns=[Column(OWN_YF, own.yf), Column(r"your $\slack$", own.slack)],
    )


def _sentence(own: OwnRule, svm: SVM) -> str:
    low, high = (round(end, own_band.DECIMALS) for end in cheapest_thresholds(svm.X, svm.y, own.w))
    if math.isclose(low, high):
        where = f"at {THRESHOLD.equals(low)}"
    else:
        where = f"for any {THRESHOLD.between(low, high)}, where its curve is flat"
    return (
        f"Your band costs {plain(own.cost)}, and the SVM’s costs {plain(svm.certificate.primal)}. "
        f"If you only slide your band, its cost is least {where}."
    )


def _readouts(own: OwnRule, svm: SVM, sign: int) -> list[Readout]:
    terms = (float(own.w @ own.w) / 2, svm.C * own.slack.sum())
    return [
        readout("width_term", r"\text{your first term}", terms[0], role=Role.OWN_LINE),
        readout("slack_term", r"\text{your second term}", terms[1], role=Role.OWN_LINE),
        readout("your_terms", r"\text{your two terms}", terms, role=Role.OWN_LINE),
        readout("your_cost", r"\text{your cost}", own.cost, role=Role.OWN_LINE),
        readout("primal", r"\text{least cost}", svm.certificate.primal),
        readout("your_b", r"\text{your}\ b", sign * own.b, role=Role.OWN_LINE),
    ]


def _cost_against_b(own: OwnRule, svm: SVM, sign: int) -> Panel:
    """A curve for the student's w and one for the best w. `sign` turns b into the reader's."""
    own_cheapest = cheapest_thresholds(svm.X, svm.y, own.w)
    in_view = (own.b, *own_cheapest, *svm.b_interval)
    span = (min(in_view) - 0.8, max(in_view) + 0.8)
    marks: list[Mark] = []
    for w, cheapest, role, name, label_side in (
        (own.w, own_cheapest, Role.OWN_LINE, "your $w$", 1),
        (svm.w, svm.b_interval, Role.GHOST, "the SVM’s $w$", -1),
    ):
        b, costs = _costs_at_corners(svm, w, span)
        bottom = np.column_stack([sign * np.array(cheapest), np.interp(cheapest, b, costs)])
        marks += [
            Curves(role, [np.column_stack([sign * b, costs])]),
            Curves(Role.FLAT_BOTTOM, [bottom]),
            Label(role, bottom.mean(axis=0), name, toward=(0, label_side), gap=4),
        ]
    marks.append(Dots(Role.OWN_DOT, np.array([(sign * own.b, own.cost)])))
    left, right = sorted(sign * end for end in span)
    return Panel(
        "cost",
        "The cost as the band slides",
        window=Window(left, right, bottom=0.7 * svm.certificate.primal, top=1.3 * own.cost),
        marks=marks,
        x=Axis("$b$, which slides the band"),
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
