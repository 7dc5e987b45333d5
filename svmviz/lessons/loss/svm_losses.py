"""The view of /loss that shows each point's losses under the SVM's own rule."""

import math

import numpy as np

from svmviz.kit import Badges, Column, Context, Frame, Mark, Role, SVM, Scene, count, drawing
from svmviz.kit import fields, parts, plain, readout
from svmviz.lessons.loss import chart
from svmviz.lessons.loss.settings import LOSSES, followed_note, followed_point


def view(svm: SVM, scene: Scene, ctx: Context) -> Frame:
    hinge = chart.hinge_of(svm)
    zero_one = chart.zero_one(hinge.yf, svm.errors)
    logistic = chart.logistic(hinge.yf)
    choices = {
        "zero-one": [zero_one],
        "hinge": [zero_one, hinge],
        "all": [zero_one, hinge, logistic],
    }
    shown = choices[str(LOSSES.read(scene))]
    point = followed_point(scene)
    of_point = rf"\text{{ of point {point + 1}}}"
    return Frame(
        _sentence(svm, scene),
        board=[*svm_marks(svm, point, ctx), *drawing.slack_segments(svm)],
        readouts=[
            readout("yf", rf"y \cdot f{of_point}", hinge.yf[point]),
            readout("zero_one", r"\text{its 0–1 loss}", zero_one.values[point]),
            readout("hinge", r"\text{its hinge loss}", hinge.values[point], role=Role.ERROR_LINE),
            readout("logistic", r"\text{its logistic loss}", logistic.values[point]),
            readout("total_zero_one", r"\text{total 0–1 loss}", len(svm.errors)),
            readout(
                "total_hinge", r"\text{total hinge loss}", hinge.values.sum(), role=Role.ERROR_LINE
            ),
        ],
        panels=[chart.chart("The loss of each point", shown, svm.y, point)],
        columns=[
            Column(r"$y \cdot f$", hinge.yf),
            Column("0–1", zero_one.values),
            Column("hinge", hinge.values),
            Column("logistic", logistic.values),
        ],
        slider_notes=[followed_note(scene)],
    )


def svm_marks(svm: SVM, followed: int, ctx: Context) -> list[Mark]:
    """The SVM's band and its errors, and the number of the point that is followed."""
    return [
        *(fields.decision(svm, ctx) or []),
        Badges(Role.ERROR, svm.errors),
        Badges(Role.FOLLOWED, np.array([followed])),
        drawing.point_name(Role.ORIGIN, svm.X[followed], f"#{followed + 1}", (1, 1)),
    ]


def _sentence(svm: SVM, scene: Scene) -> str:
    if math.isinf(svm.margin):
        return parts.constant_rule(svm, scene.data)
    with_loss = count(np.count_nonzero(svm.slack), "point has", "points have")
    cost = plain(svm.certificate.primal)
    return (
        f"{with_loss} a hinge loss, and {parts.mistakes(svm)}. The SVM’s cost is "
        rf"$\tfrac12\|w\|^2 + \boxlimit \times \text{{total hinge loss}} = {cost}$. No other band "
        "costs less."
    )
